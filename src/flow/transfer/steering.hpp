// How a flow follows its controls.
#pragma once

#include <cmath>

#include "flow/transfer/reproject.hpp"

namespace eddyline {

template <class Backend, class Real>
std::optional<ControlChanges> set_controls(Flow<Backend, Real>& flow, const FlowSetup& setup,
                                           const FlowSetup& old) {
  const std::optional<ControlChanges> changes = copy_controls(setup, flow.setup);
  if (!changes) {
    copy_controls(old, flow.setup);
  } else if (changes->any()) {
    flow.controls.write_code();
    flow.step_control.follow_controls();
  }
  return changes;
}

template <class Backend, class Real>
bool ramp_to_controls(Flow<Backend, Real>& flow, ControlChanges changes,
                      const ForcingLevel& before) {
  // The step is chosen before the flow has felt the change, and has this much to spare.
  constexpr double most_share = 0.1;
  constexpr double most_cells = 0.25;
  const double time = flow.state.clock.time;
  const StepReport& last = flow.state.report;
  const ForcingLevel now = flow.step_control.forcing_at(time);
  const double gain = std::abs(now.speed - before.speed) +
                      std::abs(now.acceleration - before.acceleration) * last.dt;
  // A jet moves only the fluid near it, and the step is chosen for its new speed.
  if (!changes.any_but_surfaces()) return gain <= last.max_speed;
  // Inflows that must cancel are checked first.
  if (gain > most_share * last.max_speed ||
      (changes.velocities && !flow.domain.layout.balances.empty()))
    return false;
  if (changes.paths &&
      flow.domain.moving->distance_from_paths(time) > most_cells * flow.setup.grid.smallest_width())
    return false;
  if (changes.pressures || changes.accelerations || flow.scalars) {
    evaluate_controls(flow);
    flow.scalars.resume();
  }
  // The fluid upstream of an opening goes by the viscosity too.
  if (changes.coefficients && !flow.boundaries.open().layout().inlets.empty()) {
    flow.boundaries.open().measure(post_instant(flow, time).values, flow.state.velocity.view());
    flow.domain.backend.synchronize();
    flow.boundaries.open().resume(time);
  }
  return true;
}

template <class Backend, class Real>
void jump_to_controls(Flow<Backend, Real>& flow, ControlChanges changes) {
  const double time = flow.state.clock.time;
  flow.state.clock.mark_discontinuity();
  if (changes.velocities) check_inflows(flow, time);
  if (!changes.velocities && !changes.pressures && !changes.paths && !changes.scalars &&
      !changes.surfaces)
    return resume(flow);
  if (changes.paths) {
    flow.domain.moving->jump(time);
    flow.bodies.stand();
    if (flow.scalars) flow.scalars->uncover();
  } else if (changes.surfaces) {
    flow.bodies.stand();
  }
  evaluate_controls(flow);
  reproject(flow);
}

}  // namespace eddyline
