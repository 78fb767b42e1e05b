// Chooses each step from the state and the next output time alone.
#pragma once

#include <cstdint>

#include <vector>

#include "flow/step_report.hpp"
#include "setup/derived/forcing_bounds.hpp"
#include "setup/derived/stability_limits.hpp"

namespace eddyline {

class Archive;

struct TimeStep {
  double dt = 0;
  double end_time = 0;
  double limit = 0;      ///< What an explicit dt could have been, were there no target to meet.
  ForcingLevel forcing;  ///< At its end.
  double implicit_dt_limit = 0;  ///< The same for an implicit one.
  bool implicit = false;
  /// Near dt, but it seldom changes. It is 0 in a step that is explicit, or about as short.
  double typical_dt = 0;
  bool is_last_part = true;
};

/// How strong a flow is, and how strong its gradients are.
struct EnergyAndEnstrophy {
  double kinetic_energy = 0;
  double enstrophy = 0;
};

/// What a step with implicit viscosity costs, in explicit steps.
inline constexpr double implicit_step_cost = 6;
/// A step is at most this many times as long as the one before.
inline constexpr double most_growth = 1.1;

/// Whether a run is likely to take implicit steps, if it goes at about this speed.
bool expects_implicit_steps(const FlowSetup& setup, double speed);

/// How many equal steps, none longer than `limit`, a span of time takes.
double count_steps(double span, double limit);

/// The time, and what earlier steps have left for the choice of the next.
struct StepHistory {
  double time = 0;
  std::int64_t steps = 0;
  double last_limit = 0;
  double implicit_dt_limit = 0;  ///< The longest implicit step that is accurate.
  bool was_implicit = false;
  double typical_dt = 0;
  EnergyAndEnstrophy peak;  ///< Since the last discontinuity.
  double fastest_boundary = 0;
  double gained_speed = 0;
  std::vector<Swing> swings;
  double viscous_rate = 0;  ///< The largest ν/h² in the last step, if the viscosity varies.

  /// The speed that the boundaries and the forcing can account for by now.
  [[nodiscard]] double driven_speed() const { return fastest_boundary + gained_speed; }
  [[nodiscard]] bool follows_discontinuity() const { return steps > 0 && implicit_dt_limit == 0; }
  /// Implicit steps start again from the length of explicit ones.
  void mark_discontinuity() {
    implicit_dt_limit = 0;
    peak = {};
  }

  /// To restore it, `swings` must have its size.
  void archive(const Archive& to);
};

class StepControl {
 public:
  /// Sets the history to that of a run's start. Both must outlive it. Where viscosity is
  /// exact, a step counts as implicit and costs no more for that.
  StepControl(const FlowSetup& setup, StepHistory& history, bool is_viscosity_exact = false);

  /// Goes on with the history of another set-up.
  void take_over(const StepControl& before);
  /// Call it when the set-up's controls have changed. Throws a SetupError if one is not finite.
  void follow_controls();

  [[nodiscard]] const Surroundings& surroundings() const { return forcing_.surroundings(); }
  [[nodiscard]] ForcingLevel forcing_at(double time) const;

  /// The longest explicit step that is stable in a flow that crosses so many cells in unit time.
  [[nodiscard]] double stable_step(double cfl_rate) const;
  /// What implicit steps can grow to in that flow. It may be infinite.
  [[nodiscard]] double cruising_step(double cfl_rate) const;
  /// The longest `time.step` that is stable in it, with the viscosity that such a step would get.
  [[nodiscard]] double longest_fixed_step(double cfl_rate) const;

  /// The next of the equal steps that lead to `target`.
  [[nodiscard]] TimeStep plan(double target, double cfl_rate) const;
  /// The next part of a fixed implicit step. That is all of it, unless it is longer than viscosity
  /// takes to cross the flow: the pressure would then lag, so the parts are as automatic steps are.
  [[nodiscard]] TimeStep part_of(const TimeStep& whole, const EnergyAndEnstrophy& now) const;
  void advance(const TimeStep& step);
  /// Holds implicit steps to what can follow a flow that changed so in the step just taken.
  void adapt(const TimeStep& step, const EnergyAndEnstrophy& before, const StepReport& after,
             double peak_speed);

  /// The most that the scalars accelerate the fluid by, as they are now, and the differences of
  /// pressure over density that buoyancy makes between the openings.
  void feel_buoyancy(double acceleration, double head) {
    buoyancy_ = acceleration;
    head_ = head;
  }

 private:
  [[nodiscard]] double follow_forcing(double limit, double shortest, double target, double cfl_rate,
                                      bool implicit) const;
  [[nodiscard]] double explicit_limit(double target, double cfl_rate) const;
  [[nodiscard]] double implicit_limit(double target, double cfl_rate, double shortest) const;
  [[nodiscard]] double least_gain() const;
  [[nodiscard]] StabilityLimits limits() const {
    return limits_.with_viscous_rate(history_->viscous_rate);
  }
  [[nodiscard]] double typical_step(double implicit_dt) const;

  const FlowSetup* setup_;
  ForcingBounds forcing_;
  StabilityLimits limits_;
  StepHistory* history_;
  bool is_viscosity_exact_;
  double buoyancy_ = 0;
  double head_ = 0;
};

}  // namespace eddyline
