#include "flow/clock.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace eddyline {
namespace {

/// ν·dt/h² on square cells. The shortest wave then decays at 2.08 a step, of the 2.51 that the
/// scheme allows, which leaves room for advection at its own limit.
constexpr double viscous_number = 0.26;
/// Drag times dt: for accuracy, and within what viscosity leaves of that 2.51.
constexpr double drag_number = 0.2;
constexpr double most_growth = 1.1;
/// Following a drive that jumps or starts from nothing shortens a step by at most this factor.
constexpr double most_refinement = 64;
/// A fluid at rest that waits for its drive looks at it at least this often in a run.
constexpr double looks_while_waiting = 500;

double damping_step(const FlowSetup& setup) {
  const double curvature =
      (1 / square(setup.grid.x.smallest_width()) + 1 / square(setup.grid.y.smallest_width())) / 2;
  return 1 / std::max(setup.fluid.viscosity * curvature / viscous_number,
                      setup.forcing.drag / drag_number);
}

}  // namespace

double count_steps(double span, double limit) {
  constexpr double rounding = 1e-9;  // so that a step that divides the span is kept
  return std::ceil(span / limit * (1 - rounding));
}

Clock::Clock(const FlowSetup& setup)
    : setup_(&setup),
      drive_(setup),
      smallest_width_(setup.grid.smallest_width()),
      damping_step_(damping_step(setup)),
      last_limit_(std::numeric_limits<double>::infinity()) {}

Clock::Clock(const FlowSetup& setup, const Clock& before) : Clock(setup) {
  time_ = before.time_;
  steps_ = before.steps_;
  last_limit_ = before.last_limit_;
  fastest_boundary_ = before.fastest_boundary_;
  gained_speed_ = before.gained_speed_;
  drive_.inherit(before.drive_);
}

double Clock::stable_step(double crossing_rate, const DriveLevel& drive) const {
  // The root of (rate + gain·dt)·dt = cfl, so that the step also holds for the speed at its end.
  const double rate = std::max(crossing_rate, drive.crossing_rate);
  const double gain = drive.acceleration / smallest_width_;
  const double cfl = setup_->time.cfl;
  const double per_time = (rate + std::sqrt(square(rate) + 4 * gain * cfl)) / (2 * cfl);
  // Full upwinding damps the shortest wave too, so it must share the margin with viscosity.
  return 1 / (setup_->solver.advection == Advection::upwind
                  ? per_time + 1 / damping_step_
                  : std::max(per_time, 1 / damping_step_));
}

double Clock::stable_step(double crossing_rate) const {
  return stable_step(crossing_rate, drive_.at(time_));
}

double Clock::automatic_limit(double target, double crossing_rate) const {
  double stable = stable_step(crossing_rate);
  if (!drive_.varies_in_time()) return std::min(stable, most_growth * last_limit_);

  if (crossing_rate == 0) stable = std::min(stable, setup_->time.end / looks_while_waiting);
  double limit = std::min(stable, most_growth * last_limit_);
  while (true) {
    const double dt = std::min(limit, target - time_);  // the scene need not be defined beyond
    const double at_end = stable_step(crossing_rate, drive_.at(time_ + dt));
    if (at_end < dt) {
      limit = std::max(at_end * 0.99, dt / 2);  // 0.99, so that a falling drive ends the search
    } else if (dt > stable / most_refinement && !drive_.is_smooth(time_, dt)) {
      limit = dt * 0.7;
    } else {
      return limit;
    }
  }
}

TimeStep Clock::plan(double target, double crossing_rate) const {
  const double limit =
      setup_->time.step ? *setup_->time.step : automatic_limit(target, crossing_rate);
  const double remaining = target - time_;
  const double count = count_steps(remaining, limit);
  const double dt = remaining / count;
  const double end_time = count == 1 ? target : time_ + dt;
  return {dt, end_time, limit, drive_.at(end_time)};
}

void Clock::advance(const TimeStep& step) {
  time_ = step.end_time;
  ++steps_;
  last_limit_ = step.limit;
  fastest_boundary_ = std::max(fastest_boundary_, step.drive.speed);
  gained_speed_ += step.drive.acceleration * step.dt;
  drive_.remember(time_);
}

}  // namespace eddyline
