// What a sweep writes about all its cases: results.csv, and a page with curves.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "campaign/case_table.hpp"
#include "campaign/quantities.hpp"

namespace eddyline {

inline constexpr std::string_view sweep_table = "results.csv";

/// One for each case. A case that has not ended has none.
using CaseSummaries = std::vector<std::optional<SavedSummary>>;

std::string_view status_of(const std::optional<SavedSummary>& summary);
/// Those of the cases that succeeded.
std::vector<Headline> headlines_of(const CaseSummaries& summaries);

void write_sweep_files(const std::filesystem::path& root, const std::string& title,
                       const CaseTable& cases, const CaseSummaries& summaries);

}  // namespace eddyline
