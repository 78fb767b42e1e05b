// The numbers of a step's stages, from the set-up as it is now.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "flow/state.hpp"
#include "flow/stepping/scheme.hpp"
#include "flow/stepping/step_control.hpp"

namespace eddyline {

/// A step that has been launched. Only a long, fixed, implicit one has more than one part.
template <class Real>
struct StepInHand {
  double target = 0;
  TimeStep whole;
  TimeStep part;
  Scheme scheme{};
  Stages<Real> stages;  ///< Of the part.
};

/// Adds the fluid and the pressure's datum to the times. `levels` are the scalars'.
template <class Real>
void complete(Stage<Real>& stage, const FlowSetup& setup, const Surroundings& surroundings,
              std::span<const double> levels, bool is_implicit) {
  // Up to this cell Péclet number, viscosity alone damps the wiggles of central advection. A lower
  // one would add damping that the step's limits have no room for.
  constexpr Real central_peclet = 4;
  const auto viscosity = static_cast<Real>(setup.fluid.viscosity);
  const Advection advection = setup.solver.advection;
  const Real limit = advection == Advection::central ? std::numeric_limits<Real>::infinity()
                                                     : central_peclet * viscosity;
  stage.transport = {is_implicit ? 0 : viscosity, advection == Advection::upwind ? 0 : limit};
  stage.dissipation = {viscosity, static_cast<Real>(setup.forcing.linear_damping)};
  stage.precise = {setup.fluid.viscosity, setup.forcing.linear_damping};
  stage.datum = surroundings.datum(stage.pressure_time, levels);
  stage.left_out = surroundings.left_out(stage.forcing_time, levels);
}

/// A power law has no viscosity at rest. So the shear rate counts as at least a small share of the
/// flow's root-mean-square one, or in a fluid at rest as that of viscous motion across the domain.
inline double least_shear_rate(const FlowSetup& setup, const FlowHistory& history) {
  constexpr double share = 1e-3;
  constexpr double least = 1e-15;  // its square is a float
  const double typical = std::sqrt(2 * history.report.enstrophy / history.fluid_area(setup.grid));
  const Point size = setup.grid.bounds().size();
  return typical > 0 ? std::max(share * typical, least)
                     : setup.fluid.viscosity / square(std::min(size.x, size.y));
}

/// The times of a step that starts at `time`.
template <class Real>
Stages<Real> stages_of(const TimeStep& step, double time, const Scheme& scheme,
                       bool weights_projections, double cfl_rate) {
  const double least_speed = step.forcing.acceleration * step.dt;
  Stages<Real> stages =
      scheme.kind == StepKind::spectral
          ? spectral_stages<Real>(time, step.dt, least_speed, cfl_rate)
          : runge_kutta_stages<Real>(time, step.dt, least_speed, scheme.kind, weights_projections);
  stages.back().end_time = step.end_time;
  for (Stage<Real>& stage : stages) {
    if (scheme.ramps) stage.lag = static_cast<Real>((step.end_time - stage.end_time) / step.dt);
  }
  return stages;
}

/// That of the pressure's datum, over the step.
template <class Real>
Point mean_gradient(const Stages<Real>& stages) {
  Point sum;
  double span = 0;
  for (const Stage<Real>& stage : stages) {
    sum = sum + stage.datum.gradient() * stage.stage_dt;
    span += stage.stage_dt;
  }
  return sum * (1 / span);
}

}  // namespace eddyline
