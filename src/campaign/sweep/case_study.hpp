// A case of a sweep that is a grid study.
#pragma once

#include <cstddef>
#include <filesystem>

#include "campaign/case_run.hpp"
#include "campaign/sweep/sweep_plan.hpp"

namespace eddyline {

/// The set-up of the finest grid that the study of a case is sure to run. Throws InputError.
Setup finest_setup(const SweepPlan& plan, std::size_t number);

/// As run_case(), with the summary of read_study_summary() and the seconds that this has taken.
SavedSummary run_case_study(const SweepPlan& plan, std::size_t number,
                            const std::filesystem::path& folder, const Placement& placement,
                            CampaignObserver& observer);

}  // namespace eddyline
