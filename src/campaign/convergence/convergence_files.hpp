// A convergence study as a table, as JSON, as a plot and as a page.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "campaign/convergence/convergence.hpp"

namespace eddyline {

inline constexpr std::string_view convergence_data = "convergence.json";
inline constexpr std::string_view convergence_plot = "convergence.svg";

/// Headings, and then a row for each number.
std::vector<std::vector<std::string>> tabulate_convergence(const ConvergenceStudy& study);

void write_convergence_files(const ConvergenceStudy& study);

/// The summary of a study's finest grid, with the study's warnings, and its uncertainties as the
/// errors. None if the folder has no study, or one that is still to end.
std::optional<SavedSummary> read_study_summary(const std::filesystem::path& folder);

}  // namespace eddyline
