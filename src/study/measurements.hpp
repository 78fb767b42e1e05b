// Boils the reports of a run's steps down to the numbers of its summary.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "flow/step_report.hpp"
#include "output/summary.hpp"
#include "simulation/simulation.hpp"
#include "study/body_record.hpp"
#include "study/roster.hpp"
#include "study/running_statistics.hpp"

namespace eddyline {

/// How a run's warning about `Findings::shortfall` begins. A saved summary has only its text.
inline constexpr std::string_view shortfall_warning =
    "the run is too short for statistics.from: auto";

class Measurements {
 public:
  /// Of the set-up that a run starts with.
  explicit Measurements(const Setup& setup);

  /// Call it at the start, and after events.
  void follow(const Simulation& simulation);
  /// Every step's report in turn.
  void add(const StepReport& report);
  /// Shrinks the window to the latest step, once the flow is steady.
  void settle();
  /// To restore them, first follow the restored simulation.
  void archive(const Archive& to);

  [[nodiscard]] Findings findings() const;

 private:
  [[nodiscard]] Findings findings_over(const Averaging* found) const;
  /// What `statistics.from: auto` goes by.
  [[nodiscard]] std::vector<SignalGroup> leading_signals() const;
  void add_state(const StepReport& report);
  void add_rates(const StepReport& report);
  [[nodiscard]] RunningStatistics blank_probe() const;
  [[nodiscard]] RunningStatistics blank_rates() const;

  WindowRule rule_;
  std::size_t lift_capacity_;
  bool settled_ = false;
  std::int64_t steps_ = 0;
  double max_divergence_ = 0;
  double fluid_area_ = 0;
  RunningStatistics fluid_;
  Roster<RunningStatistics> probes_;
  Roster<RunningStatistics> boundaries_;
  Roster<BodyRecord> bodies_;
  std::vector<std::string> scalar_names_;
  RunningStatistics totals_;  // a signal for each scalar, as have the next ones
  Roster<RunningStatistics> rates_;
  std::vector<double> values_;
};

}  // namespace eddyline
