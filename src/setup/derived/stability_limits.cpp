#include "setup/derived/stability_limits.hpp"

#include <algorithm>
#include <cmath>

namespace eddyline {
namespace {

/// ν·dt/h² on square cells. The shortest wave then decays at 2.08 a step, of the 2.51 that the
/// scheme allows, which leaves room for advection at its own limit.
constexpr double viscous_number = 0.26;
/// Linear damping times dt: for accuracy, and within what viscosity leaves of that 2.51.
constexpr double damping_number = 0.2;

}  // namespace

Stepping viscous_stepping(const FlowSetup& setup) {
  return setup.is_turbulent() ? Stepping::explicit_term : setup.solver.viscosity;
}

double viscous_step(const FlowSetup& setup) {
  const double curvature =
      (1 / square(setup.grid.x.smallest_width()) + 1 / square(setup.grid.y.smallest_width())) / 2;
  return 1 / (setup.fluid.viscosity * curvature / viscous_number);
}

StabilityLimits::StabilityLimits(const FlowSetup& setup)
    : setup_(&setup),
      smallest_width_(setup.grid.smallest_width()),
      viscous_step_(eddyline::viscous_step(setup)) {}

StabilityLimits StabilityLimits::with_viscous_rate(double rate) const {
  StabilityLimits limits = *this;
  if (rate > 0 && (setup_->fluid.rheology || setup_->is_turbulent()))
    limits.viscous_step_ = viscous_number / rate;
  return limits;
}

double StabilityLimits::stable_step(double cfl_rate, const ForcingLevel& forcing,
                                    bool implicit) const {
  // The root of (rate + gain·dt)·dt = cfl, so that the step also holds for the speed at its end.
  const double rate = std::max(cfl_rate, forcing.cfl_rate);
  const double gain = forcing.acceleration / smallest_width_;
  const double cfl = setup_->time.cfl;
  const double per_time = (rate + std::sqrt(square(rate) + 4 * gain * cfl)) / (2 * cfl);
  const double damping_step = 1 / (setup_->forcing.linear_damping / damping_number);
  const double damping = 1 / (implicit ? damping_step : std::min(damping_step, viscous_step_));
  // Full upwinding damps the shortest wave too, so it must share the margin with viscosity. So must
  // advection beside a wall along which the fluid slips.
  const bool shares = setup_->solver.advection == Advection::upwind || setup_->is_turbulent();
  return 1 / (shares ? per_time + damping : std::max(per_time, damping));
}

double StabilityLimits::longest_fixed_step(double cfl_rate, const ForcingLevel& forcing) const {
  const Stepping viscosity = viscous_stepping(*setup_);
  const double implicit = stable_step(cfl_rate, forcing, true);
  const bool is_implicit = viscosity == Stepping::implicit_term ||
                           (viscosity == Stepping::automatic && implicit > viscous_step_);
  return is_implicit ? implicit : stable_step(cfl_rate, forcing, false);
}

}  // namespace eddyline
