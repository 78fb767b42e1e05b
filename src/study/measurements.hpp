// Boils the reports of a run's steps down to the numbers of its summary.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "flow/step_report.hpp"
#include "output/summary.hpp"
#include "simulation/simulation.hpp"
#include "study/running_statistics.hpp"

namespace eddyline {

class Measurements {
 public:
  /// `setup` must outlive this object.
  explicit Measurements(const Setup& setup);

  /// Every report in turn, from that of the initial state.
  void add(const StepReport& report);
  /// Shrinks the window to the latest step, once the flow is steady.
  void settle();

  [[nodiscard]] Findings findings(const Areas& areas) const;

 private:
  void add_state(const StepReport& report);
  void add_loads(const StepReport& report);
  [[nodiscard]] BodySummary summary_of(std::size_t body, double area) const;
  [[nodiscard]] std::optional<double> strouhal_of(std::size_t body,
                                                  const LoadStatistics& loads) const;

  const Setup* setup_;
  std::int64_t steps_ = 0;
  double max_divergence_ = 0;
  RunningStatistics state_;  // the fluid, then each probe, then each boundary
  RunningStatistics loads_;
  std::vector<double> values_;  // scratch

  // The latest steps: the time at the middle of each, and each body's lift.
  std::size_t lift_capacity_;
  std::deque<double> lift_times_;
  std::deque<double> lifts_;  // all bodies of one step, then those of the next
};

}  // namespace eddyline
