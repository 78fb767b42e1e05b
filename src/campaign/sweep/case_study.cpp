#include "campaign/sweep/case_study.hpp"

#include <cmath>
#include <exception>

#include "campaign/convergence/convergence_files.hpp"
#include "compute/stopwatch.hpp"
#include "scene/overrides.hpp"

namespace eddyline {
namespace {

/// A sweep tells only of whole cases.
class UntoldGrids final : public ConvergenceObserver {
 public:
  explicit UntoldGrids(const CampaignObserver& sweep) : sweep_(&sweep) {}

  void began(const ConvergenceStudy& /*study*/, Extent /*cells*/) override {}
  void ended(const GridRun& /*grid*/) override {}
  [[nodiscard]] bool wants_stop() const override { return sweep_->wants_stop(); }

 private:
  const CampaignObserver* sweep_;
};

}  // namespace

Setup finest_setup(const SweepPlan& plan, std::size_t number) {
  const ConvergencePlan& study = plan.study.value();
  return plan
      .scene_of(number, refined_by(plan.scene_of(number), std::pow(study.ratio, study.grids - 1)))
      .setup;
}

SavedSummary run_case_study(const SweepPlan& plan, std::size_t number,
                            const std::filesystem::path& folder, const Placement& placement,
                            CampaignObserver& observer) {
  const Stopwatch since;
  ConvergencePlan study = plan.study.value();
  study.scene_name = plan.scene_name;
  study.scene_text = plan.scene_text;
  study.files = plan.files;
  study.overrides = plan.overrides_of(number);
  try {
    UntoldGrids grids(observer);
    run_convergence(study, {.folder = folder, .resume = true}, placement, grids);
  } catch (const std::exception& error) {
    return record_failure(folder, error.what());
  }
  SavedSummary summary = read_study_summary(folder).value_or(
      SavedSummary{.message = "its results cannot be read back"});
  summary.set("wall_seconds", since.seconds());
  return summary;
}

}  // namespace eddyline
