// The flow averaged over the statistics window, for `output.mean_fields` and for pictures.
//
// Time is integrated by the midpoint rule: a sample stands for the span from where the last one's
// ended to as far beyond itself. So its weight is known when it is taken, and depends on nothing
// that comes later. The present flow makes up the difference to the present time.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "output/fields/field_set.hpp"
#include "simulation/simulation.hpp"
#include "simulation/snapshots/flow_average.hpp"
#include "storage/archive.hpp"

namespace eddyline {

/// It takes no memory and no time unless the set-up asks for it, and none before the window.
class MeanFlow {
 public:
  /// Gives the period with which the flow swings, if it has one.
  using PeriodFinder = std::function<std::optional<double>()>;

  /// It averages from `begin` on, or from up to a period later, so that whole ones fit. The set-up
  /// and the simulation must outlive this object.
  MeanFlow(const Setup& setup, Simulation& simulation, double begin, PeriodFinder find_period = {});

  [[nodiscard]] double begin() const { return begin_; }

  /// Call it after every step, and for the initial state.
  void follow(const StepReport& report);
  /// Forgets its plan, and averages from the present on.
  void begin_now();
  /// Leaves the present instant as the whole window, as is right once the flow is steady.
  void settle() { settled_ = true; }

  /// The mean so far, or the present flow while the window is empty. It holds as long as a snapshot
  /// of the simulation does.
  Snapshot snapshot();
  /// The same on the host, for the set-up's `mean_fields`. None before the window.
  std::optional<FieldSet> fields();
  /// Writes those, if the set-up has any. Returns a warning if they fall short of the window.
  std::optional<std::string> write(const std::filesystem::path& folder);

  /// The simulation must be restored first.
  void archive(const Archive& to);

 private:
  /// Averages are of one grid and one set of bodies, so a change of either begins them afresh.
  void notice_changes();
  void begin_at(double time);
  void fit_whole_periods();
  [[nodiscard]] bool has_samples() const { return average_ && !settled_; }
  [[nodiscard]] double closing_share() const { return (time_ - covered_) / (time_ - begin_); }

  const Setup* setup_;
  Simulation* simulation_;
  std::optional<AverageNeeds> needs_;
  PeriodFinder find_period_;
  double planned_begin_ = 0;
  double delay_ = 0;  // for the sake of whole periods
  double begin_ = 0;
  double covered_ = 0;  // where the last sample's span ends
  double time_ = 0;
  std::int64_t samples_ = 0;
  bool settled_ = false;
  bool has_own_plan_ = false;  // by begin_now()
  std::unique_ptr<FlowAverage> average_;

  std::shared_ptr<const Setup> seen_setup_;
  const std::vector<Body>* seen_bodies_ = nullptr;  // only compared, since it may be gone
  std::vector<Body> bodies_;
};

}  // namespace eddyline
