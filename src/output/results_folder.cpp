#include "output/results_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <set>
#include <sstream>
#include <system_error>
#include <utility>

#include "compute/errors.hpp"
#include "output/layout.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;

/// `name`, then `name`-2, `name`-3 …
fs::path numbered(fs::path name, int number) {
  if (number > 1) name += fmt::format("-{}", number);
  return name;
}

Manifest manifest_in(const fs::path& folder) {
  std::ostringstream text;
  text << std::ifstream(folder / layout::manifest).rdbuf();
  return parse_manifest(text.str());
}

/// And not of `eddyline render`, which writes pictures alone.
bool is_of_a_run(const Manifest& outputs) {
  return std::ranges::find(outputs.files, fs::path(layout::history)) != outputs.files.end();
}

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code missing;
  return fs::equivalent(a, b, missing);
}

void remove_results(const fs::path& root, const std::set<fs::path>& files,
                    const std::vector<fs::path>& folders) {
  for (const fs::path& file : files) remove_file(root / file);
  std::error_code error;
  // A folder stays if the user has put something in it, or a link in its place.
  for (const fs::path& folder : folders) {
    if (fs::is_directory(fs::symlink_status(root / folder, error)))
      fs::remove(root / folder, error);
  }
}

/// As a path within `root`, which begins with ".." if it lies outside.
fs::path seen_from(const fs::path& root, const fs::path& file) {
  std::error_code error;
  return fs::canonical(file, error).lexically_relative(fs::canonical(root, error));
}

/// Lists the copies among the outputs, and takes the files that must stay off the `results` that
/// are to be removed. Returns the copies that have yet to be written.
std::vector<InputCopy> plan_inputs(const fs::path& root, const std::vector<InputCopy>& inputs,
                                   std::set<fs::path>& results, Manifest& outputs,
                                   std::vector<fs::path>& staying) {
  std::vector<InputCopy> copies;
  for (const InputCopy& input : inputs) {
    if (!same_file(input.source.path, root / input.name)) {
      copies.push_back(input);
      outputs.files.push_back(input.name);
    } else if (results.erase(input.name) > 0) {
      staying.push_back(input.name);
    }
  }
  for (const InputCopy& input : copies) {
    if (input.source.is_extract || !results.contains(seen_from(root, input.source.path))) continue;
    throw InputError(fmt::format(
        "the scene reads '{}', which --overwrite would remove; copy it elsewhere, or choose "
        "another folder",
        input.source.path.string()));
  }
  return copies;
}

void require_clear_way(const fs::path& root, const Manifest& outputs,
                       const std::set<fs::path>& results) {
  for (const fs::path& file : outputs.found_in(root)) {
    if (results.contains(file)) continue;
    throw InputError(
        fmt::format("'{}' is in the way, and Eddyline has no record of having written it; move "
                    "it, or choose another folder",
                    (root / file).string()));
  }
}

/// A scene that has been moved aside, now or before, may need any of them.
void keep_earlier_inputs(const Manifest& earlier, const std::vector<InputCopy>& copies,
                         std::set<fs::path>& results, std::vector<fs::path>& staying) {
  for (const fs::path& file : earlier.files) {
    const bool is_replaced = std::ranges::find(copies, file, &InputCopy::name) != copies.end();
    if (file.parent_path() != inputs_folder || is_replaced) continue;
    if (results.erase(file) > 0) staying.push_back(file);
  }
}

/// A folder of pictures alone lists no scene.
void write_scene(const fs::path& root, const Manifest& outputs, const SceneRecord& scene) {
  if (std::ranges::find(outputs.files, fs::path(layout::scene)) == outputs.files.end()) return;
  write_whole(root / layout::scene, scene.yaml);
}

void write_inputs(const fs::path& root, const std::vector<InputCopy>& copies) {
  for (const InputCopy& copy : copies) write_whole(root / copy.name, *copy.source.bytes);
}

}  // namespace

ResultsFolder::ResultsFolder(fs::path path) : path_(std::move(path)) {}

ResultsFolder ResultsFolder::claim_new(const fs::path& base, Manifest outputs,
                                       const SceneRecord& scene) {
  for (const InputCopy& input : scene.inputs) outputs.files.push_back(input.name);
  if (base.has_parent_path()) make_folders(base.parent_path());
  for (int number = 1;; ++number) {
    ResultsFolder folder(numbered(base, number));
    std::error_code error;
    // Of several runs that try one name at once, only one makes the folder.
    if (fs::create_directory(folder.path_, error) && folder.lock()) {
      folder.furnish(outputs);
      write_inputs(folder.path_, scene.inputs);
      write_scene(folder.path_, outputs, scene);
      return folder;
    }
    if (error && error != std::errc::file_exists) fail_to_write(folder.path_, error.message());
  }
}

ResultsFolder ResultsFolder::claim(const fs::path& path, bool overwrite, Manifest outputs,
                                   const SceneRecord& scene) {
  return take(path, overwrite ? Earlier::removed : Earlier::refused, std::move(outputs), scene);
}

ResultsFolder ResultsFolder::claim_to_resume(const fs::path& path, Manifest outputs,
                                             const SceneRecord& scene) {
  return take(path, Earlier::kept, std::move(outputs), scene);
}

ResultsFolder ResultsFolder::take(const fs::path& path, Earlier fate, Manifest outputs,
                                  const SceneRecord& scene) {
  std::error_code missing;
  if (fs::exists(path, missing) && !fs::is_directory(path, missing)) {
    throw InputError(fmt::format("'{}' is a file; --out takes a folder", path.string()));
  }
  make_folders(path);
  ResultsFolder folder(path);
  if (!folder.lock()) {
    throw InputError(
        fmt::format("another run is writing to '{}'; choose another folder", path.string()));
  }

  // A copy of a folder may have left out that hidden file. Its checkpoint then vouches for it.
  const bool is_listed = fs::exists(path / layout::manifest, missing);
  const Manifest earlier = is_listed || fate != Earlier::kept ? manifest_in(path) : outputs;
  const std::vector<fs::path> found = earlier.found_in(path);
  std::set<fs::path> results(found.begin(), found.end());
  if (!results.empty() && fate == Earlier::refused) {
    throw InputError(fmt::format(
        "'{}' already holds results; choose another folder, {}or replace them with --overwrite",
        path.string(),
        is_of_a_run(outputs) && is_of_a_run(earlier) ? "go on with --resume, " : ""));
  }

  // An input that is run as it stands is its own record, and stays the user's if it was.
  const bool holds_input = same_file(scene.file, path / layout::scene);
  const auto is_replaced_checkpoint = [&](const InputCopy& input) {
    return input.source.is_extract && !same_file(input.source.path, path / input.name) &&
           results.contains(seen_from(path, input.source.path));
  };
  const bool input_is_record = holds_input && !scene.overridden &&
                               std::ranges::none_of(scene.inputs, is_replaced_checkpoint);
  if (input_is_record && !results.contains(layout::scene)) {
    std::erase(outputs.files, fs::path(layout::scene));
  }
  std::vector<fs::path> staying;
  const std::vector<InputCopy> copies = plan_inputs(path, scene.inputs, results, outputs, staying);
  require_clear_way(path, outputs, results);

  if (holds_input) {
    results.erase(layout::scene);
    keep_earlier_inputs(earlier, copies, results, staying);
  }
  outputs.files.insert(outputs.files.end(), staying.begin(), staying.end());
  if (holds_input && !input_is_record) folder.move_input_aside();
  if (fate == Earlier::kept) {
    std::erase_if(results, [](const fs::path& file) {
      const bool tells_of_the_end =
          file == layout::summary || std::ranges::count(layout::reports, file.native()) > 0;
      return !is_unfinished(file) && !tells_of_the_end;
    });
    outputs.include(earlier);
  }
  remove_results(path, results, earlier.folders());
  folder.furnish(outputs);
  write_inputs(path, copies);
  if (!input_is_record) write_scene(path, outputs, scene);
  return folder;
}

bool ResultsFolder::belongs_to_a_run(const fs::path& path) {
  return is_of_a_run(manifest_in(path));
}

bool ResultsFolder::lock() {
  lock_ = Descriptor(::open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  // Some network file systems have no locks. That is no reason to refuse a run.
  return ::flock(lock_.number(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void ResultsFolder::move_input_aside() {
  std::error_code error;
  fs::path aside;
  for (int number = 1; aside.empty() || fs::exists(aside, error); ++number) {
    aside = path_ / (numbered("scene-before", number) += ".yaml");
  }
  fs::rename(path_ / layout::scene, aside, error);
  if (error) fail_to_write(aside, error.message());
  moved_input_ = aside;
}

void ResultsFolder::furnish(const Manifest& outputs) const {
  write_whole(path_ / layout::manifest, to_text(outputs));
  for (const fs::path& folder : outputs.folders()) make_folders(path_ / folder);
}

}  // namespace eddyline
