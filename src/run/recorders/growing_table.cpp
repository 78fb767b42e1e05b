#include "run/recorders/growing_table.hpp"

#include <fmt/format.h>

#include <system_error>

namespace eddyline {
namespace {

/// Returns a warning.
std::string set_aside(const std::filesystem::path& table) {
  std::string fate = "is missing";
  if (std::error_code error; std::filesystem::exists(table, error)) {
    const auto aside = unused_name(table.parent_path() / (table.stem() += "-before"), ".csv");
    std::filesystem::rename(table, aside, error);
    if (error) fail_to_write(aside, error.message());
    fate = fmt::format("has been changed, and is kept as {}", aside.filename().string());
  }
  return fmt::format("{} {}; the new one has only the rows after the checkpoint",
                     table.filename().string(), fate);
}

}  // namespace

void GrowingTable::archive(const Archive& to) {
  flush();
  CsvMark mark = file_ ? file_->mark() : CsvMark{};
  to(name_.stem().string(), mark);
  if (to.restoring()) resumed_ = mark;
}

void GrowingTable::open(const RunFolder& folder) {
  const std::filesystem::path path = folder.path / name_;
  if (resumed_ && !reaches(path, *resumed_)) {
    resumed_.reset();
    folder.warn(set_aside(path));
  }
  file_.emplace(path, header_, resumed_.value_or(CsvMark{}));
}

}  // namespace eddyline
