// A table in a results folder that gets rows as a run steps, and goes on from a checkpoint.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "output/tables/csv.hpp"
#include "run/recorders/run_recorder.hpp"

namespace eddyline {

class GrowingTable {
 public:
  GrowingTable(std::filesystem::path name, std::string header)
      : name_(std::move(name)), header_(std::move(header)) {}

  /// It takes one entry, by the name of its file.
  void archive(const Archive& to);
  /// A table that is no longer as its checkpoint knew it is moved aside, with a warning.
  void open(const RunFolder& folder);

  template <class... Fields>
  void add_row(const Fields&... fields) {
    file_.value().add_row(fields...);
  }

  void flush() {
    if (file_) file_->flush();
  }
  void close() {
    if (file_) file_->close();
  }

 private:
  std::filesystem::path name_;
  std::string header_;
  std::optional<CsvMark> resumed_;  // where it was at the checkpoint
  std::optional<CsvFile> file_;
};

}  // namespace eddyline
