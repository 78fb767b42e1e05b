// Keeps the time, and chooses each step from the state and the next output time alone.
#pragma once

#include <cstdint>

#include "flow/drive.hpp"
#include "flow/step_report.hpp"

namespace eddyline {

struct TimeStep {
  double dt = 0;
  double end_time = 0;
  double limit = 0;  ///< What an explicit dt could have been, were there no target to meet.
  DriveLevel drive;  ///< At its end.
  double reach = 0;  ///< The same for an implicit one.
  bool implicit = false;
  /// Near dt, but it seldom changes. It is 0 in a step that is explicit, or about as short.
  double typical_dt = 0;
  bool is_last_part = true;
};

/// How strong a flow is, and how strong its gradients are.
struct Vigor {
  double kinetic_energy = 0;
  double enstrophy = 0;
};

/// What a step with implicit viscosity costs, in explicit steps.
inline constexpr double implicit_step_cost = 6;
/// A step is at most this many times as long as the one before.
inline constexpr double most_growth = 1.1;

/// The longest step at which explicit viscosity is stable.
double viscous_step(const FlowSetup& setup);

/// Whether a run is likely to take implicit steps, if it goes at about this speed.
bool expects_implicit_steps(const FlowSetup& setup, double speed);

/// How many equal steps, none longer than `limit`, a span of time takes.
double count_steps(double span, double limit);

class Clock {
 public:
  explicit Clock(const FlowSetup& setup);
  /// Goes on from another clock, whose set-up must still be there.
  Clock(const FlowSetup& setup, const Clock& before);

  [[nodiscard]] const Surroundings& surroundings() const { return drive_.surroundings(); }
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] std::int64_t steps() const { return steps_; }
  /// Whether something has upset the flow since its last step.
  [[nodiscard]] bool is_upset() const { return steps_ > 0 && reach_ == 0; }
  [[nodiscard]] bool was_implicit() const { return was_implicit_; }

  /// The longest explicit step that is stable in a flow that crosses so many cells in unit time.
  [[nodiscard]] double stable_step(double crossing_rate) const;
  /// What implicit steps can grow to in that flow. It may be infinite.
  [[nodiscard]] double cruising_step(double crossing_rate) const;
  /// The longest `time.step` that is stable in it, with the viscosity that such a step would get.
  [[nodiscard]] double longest_fixed_step(double crossing_rate) const;

  /// The next of the equal steps that lead to `target`.
  [[nodiscard]] TimeStep plan(double target, double crossing_rate) const;
  /// The next part of a fixed implicit step. That is all of it, unless it is longer than viscosity
  /// takes to cross the flow: the pressure would then lag, so the parts are as automatic steps are.
  [[nodiscard]] TimeStep part_of(const TimeStep& whole, const Vigor& now) const;
  void advance(const TimeStep& step);
  /// Holds implicit steps to what can follow a flow that changed so in the step just taken.
  void keep_pace(const TimeStep& step, const Vigor& before, const StepReport& after,
                 double peak_speed);
  /// Something has jolted the flow. Implicit steps start again from the length of explicit ones.
  void upset() {
    reach_ = 0;
    peak_ = {};
  }

  /// The most that the scalars accelerate the fluid by, as they are now, and the differences of
  /// pressure over density that buoyancy makes between the openings.
  void feel_buoyancy(double acceleration, double head) {
    buoyancy_ = acceleration;
    head_ = head;
  }

  void archive(const Archive& to);

  /// The speed that the boundaries and the forcing can account for by now.
  [[nodiscard]] double driven_speed() const { return fastest_boundary_ + gained_speed_; }

 private:
  [[nodiscard]] DriveLevel drive_at(double time) const;
  [[nodiscard]] double stable_step(double crossing_rate, const DriveLevel& drive,
                                   bool implicit) const;
  [[nodiscard]] double follow_drive(double limit, double shortest, double target,
                                    double crossing_rate, bool implicit) const;
  [[nodiscard]] double explicit_limit(double target, double crossing_rate) const;
  [[nodiscard]] double implicit_limit(double target, double crossing_rate, double shortest) const;
  [[nodiscard]] double least_gain() const;
  [[nodiscard]] double typical_step(double implicit_dt) const;

  const FlowSetup* setup_;
  Drive drive_;
  double smallest_width_;
  double viscous_step_;
  double time_ = 0;
  std::int64_t steps_ = 0;
  double last_limit_;
  double reach_ = 0;  // the longest implicit step that is accurate
  bool was_implicit_ = false;
  double typical_dt_ = 0;
  Vigor peak_;  // since the last jolt
  double fastest_boundary_ = 0;
  double gained_speed_ = 0;
  double buoyancy_ = 0;
  double head_ = 0;
};

}  // namespace eddyline
