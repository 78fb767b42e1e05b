#include "campaign/campaign_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <iterator>
#include <system_error>
#include <utility>

#include "output/layout.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view cases = "cases";

/// Those that Eddyline has written in. One that is a study comes after its own.
std::vector<fs::path> cases_in(const fs::path& root) {
  std::vector<fs::path> folders;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(root / cases, missing)) {
    if (entry.is_symlink(missing) || !fs::exists(entry.path() / layout::manifest, missing))
      continue;
    if (!fs::is_symlink(entry.path() / cases, missing))
      std::ranges::copy(cases_in(entry.path()), std::back_inserter(folders));
    folders.push_back(entry.path());
  }
  return folders;
}

/// The user's own files stay, and their folders with them.
void remove_case(const fs::path& folder) {
  ResultsFolder::claim(folder, true, {}, {});
  remove_file(folder / layout::manifest);
  std::error_code not_empty;
  if (fs::is_directory(fs::symlink_status(folder / cases, not_empty)))
    fs::remove(folder / cases, not_empty);
  fs::remove(folder, not_empty);
}

}  // namespace

ResultsFolder claim_campaign(const Destination& destination, const std::string& name,
                             std::vector<fs::path> files, const std::vector<fs::path>& inputs) {
  const Manifest outputs{.files = std::move(files),
                         .pages = {layout::reports.begin(), layout::reports.end()}};
  if (!destination.folder) return ResultsFolder::claim_new(fs::path("out") / name, outputs, {});
  const fs::path& root = *destination.folder;
  if (ResultsFolder::belongs_to_a_run(root) && !destination.overwrite) {
    throw InputError(fmt::format(
        "'{}' holds a single run; choose another folder, or replace it with --overwrite",
        root.string()));
  }
  if (destination.resume) {
    ResultsFolder::require_kind(root, outputs.files.front());
    return ResultsFolder::claim_to_resume(root, outputs, {});
  }
  const std::vector<fs::path> earlier = cases_in(root);
  if (!earlier.empty() && !destination.overwrite) {
    throw InputError(
        fmt::format("'{}' already holds results; choose another folder, go on with --resume, or "
                    "replace them with --overwrite",
                    root.string()));
  }
  for (const fs::path& one : earlier) ResultsFolder::require_spared(one, inputs);
  ResultsFolder folder =
      ResultsFolder::claim(root, destination.overwrite, outputs, {.also_read = inputs});
  for (const fs::path& one : earlier) remove_case(one);
  return folder;
}

fs::path case_folder(const fs::path& root, const std::string& name) {
  return root / cases / name;
}

fs::path case_folder(const fs::path& root, std::size_t number) {
  return case_folder(root, fmt::format("{:04}", number));
}

void take_turn(const fs::path& root, const std::function<void()>& work) {
  constexpr mode_t anyone = 0666;
  make_folders(root / cases);
  // A file, since a network file system locks only what is open for writing.
  const Descriptor turn(
      ::open((root / cases / ".turn").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, anyone));
  while (::flock(turn.number(), LOCK_EX) != 0 && errno == EINTR) {
  }
  work();
}

}  // namespace eddyline
