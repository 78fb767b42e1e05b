// Keeps the time, and chooses each step from the state and the next output time alone.
#pragma once

#include <cstdint>

#include "flow/drive.hpp"

namespace eddyline {

struct TimeStep {
  double dt = 0;
  double end_time = 0;
  double limit = 0;  ///< What dt could have been, were there no target to meet.
  DriveLevel drive;  ///< At its end.
};

/// How many equal steps, none longer than `limit`, a span of time takes.
double count_steps(double span, double limit);

class Clock {
 public:
  explicit Clock(const FlowSetup& setup);
  /// Goes on from another clock, whose set-up must still be there.
  Clock(const FlowSetup& setup, const Clock& before);

  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] std::int64_t steps() const { return steps_; }

  /// The longest step that is stable in a flow that crosses so many cells in unit time.
  [[nodiscard]] double stable_step(double crossing_rate) const;

  /// The next of the equal steps that lead to `target`.
  [[nodiscard]] TimeStep plan(double target, double crossing_rate) const;
  void advance(const TimeStep& step);

  /// The speed that the boundaries and the forcing can account for by now.
  [[nodiscard]] double driven_speed() const { return fastest_boundary_ + gained_speed_; }

 private:
  [[nodiscard]] double stable_step(double crossing_rate, const DriveLevel& drive) const;
  [[nodiscard]] double automatic_limit(double target, double crossing_rate) const;

  const FlowSetup* setup_;
  Drive drive_;
  double smallest_width_;
  double damping_step_;  // the limit that viscosity and drag set
  double time_ = 0;
  std::int64_t steps_ = 0;
  double last_limit_;
  double fastest_boundary_ = 0;
  double gained_speed_ = 0;
};

}  // namespace eddyline
