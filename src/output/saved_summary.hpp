// A summary.json that has been read back.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "output/summary.hpp"

namespace eddyline {

struct SavedSummary {
  RunStatus status = RunStatus::failed;
  std::string version;  ///< Of the Eddyline that wrote it.
  std::string message;
  std::vector<std::string> warnings;
  /// By their dotted paths, such as "bodies.wing.cd.mean" or "cells.0", in the file's order.
  std::vector<std::pair<std::string, std::optional<double>>> numbers;

  /// None if it is absent or null.
  [[nodiscard]] std::optional<double> number(std::string_view path) const;
  [[nodiscard]] bool succeeded() const {
    return status == RunStatus::finished || status == RunStatus::steady;
  }
};

/// That of a results folder, or none if it has no whole one.
std::optional<SavedSummary> read_summary(const std::filesystem::path& folder);

/// The summary of a run that could not begin.
std::string summary_of_failure(const std::string& message);

}  // namespace eddyline
