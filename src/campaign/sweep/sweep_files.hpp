// What a sweep writes about all its cases: results.csv, and a page with curves.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "campaign/sweep/case_table.hpp"
#include "output/summary.hpp"

namespace eddyline {

inline constexpr std::string_view sweep_table = "results.csv";

/// One for each case. A case that has not ended has none.
using CaseSummaries = std::vector<std::optional<SavedSummary>>;

/// Headings, and then a row for each of the first cases: its number, its status, the values of its
/// keys, and its first headlines.
std::vector<std::vector<std::string>> tabulate_cases(const CaseTable& cases,
                                                     const CaseSummaries& summaries,
                                                     std::size_t most_rows,
                                                     std::size_t most_headlines);

/// `are_studies` tells that the errors are those of grid studies.
void write_sweep_files(const std::filesystem::path& root, const std::string& title,
                       const CaseTable& cases, const CaseSummaries& summaries,
                       bool are_studies = false);

}  // namespace eddyline
