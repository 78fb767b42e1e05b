// A scene on finer and finer grids, with an estimate of each number's error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "campaign/case_run.hpp"
#include "campaign/convergence/extrapolation.hpp"
#include "campaign/quantities.hpp"
#include "run/folder_run.hpp"

namespace eddyline {

struct ConvergencePlan {
  std::string scene_name;
  std::vector<std::string> overrides;
  int grids = 3;  ///< The fewest, if there is a target.
  double ratio = 2;
  std::optional<double> target;     ///< For the uncertainty, as a share.
  std::vector<std::string> judged;  ///< Paths in the summary, in place of the leading ones.
  bool fresh = false;               ///< Whether each grid starts from the scene's initial state.
  // If given, these stand for what the scene's file and the files that it names hold now.
  std::optional<std::string> scene_text;
  std::shared_ptr<const ShapeLibrary> files;
};

struct GridRun {
  Extent cells;
  double cell_size = 0;  ///< Over that of the first.
  SavedSummary summary;
};

struct ConvergedNumber {
  Headline quantity;
  std::vector<GridValue> values;
  Extrapolation estimate;
  double size = 0;  ///< What the target is a share of.
};

struct ConvergenceStudy {
  enum class End : std::uint8_t { done, no_memory, too_noisy, not_converging, run_stopped };

  std::string title;
  std::filesystem::path root;
  std::vector<GridRun> grids;  ///< From the coarsest. Only the last may not have succeeded.
  /// For a scene with bodies: one between the two grids before the last. If that did not succeed,
  /// it is the last run.
  std::optional<GridRun> between;
  std::vector<ConvergedNumber> numbers;  ///< None with fewer than three grids.
  std::vector<std::string> warnings;
  End end = End::done;
  bool goes_on = false;  ///< Whether more grids are to come.

  [[nodiscard]] const GridRun& last_run() const {
    return between && !between->summary.succeeded() ? *between : grids.back();
  }
};

class ConvergenceObserver : public CampaignObserver {
 public:
  virtual void began(const ConvergenceStudy& study, Extent cells) = 0;
  virtual void ended(const GridRun& grid) = 0;
};

/// Writes its files after each grid. Throws for a fault in the plan, the scene or the folder.
ConvergenceStudy run_convergence(const ConvergencePlan& plan, const Destination& destination,
                                 const Placement& placement, ConvergenceObserver& observer);

}  // namespace eddyline
