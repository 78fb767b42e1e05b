// How a flow is pushed about between steps.
#pragma once

#include <algorithm>

#include "flow/transfer/remap_kernels.hpp"
#include "flow/transfer/start.hpp"

namespace eddyline {

/// Projects what push(velocity) has made of the state's velocity, and measures it.
template <class Backend, class Real, class Push>
void project_pushed(Flow<Backend, Real>& flow, const Push& push) {
  Backend& backend = flow.domain.backend;
  const auto queue = [&flow] {
    const StageFields<Real> now = flow.workspace.lone_stage();
    flow.momentum.update_forcing(now);
    flow.boundaries.evaluate_velocities(now);
    flow.boundaries.open().evaluate(now.values);
    if (flow.domain.walls_cross_cells()) {
      flow.projection.matrix.predict_coefficients(now.values);
      flow.projection.matrix.coarsen_around_walls();
    }
    flow.domain.backend.for_each(flow.domain.geometry.window(),
                                 HoldClosedFaces<Real>{flow.domain.geometry.mesh(), now.predicted});
    flow.projection.matrix.set_friction(now.values);
    project_prediction(flow, now);
    flow.boundaries.fill_ghosts(flow.state);
    flow.projection.keep_pressure();
    measure(flow);
  };
  flow.state.clock.mark_discontinuity();
  fit_pressure_matrix(flow, flow.state.clock.was_implicit, 0);
  const StageFields<Real> now =
      post_instant(flow, flow.state.clock.time, flow.state.report.max_speed);
  backend.for_each(flow.setup.grid.corners(), CopyFaces<Real>{now.from, now.predicted});
  push(now.predicted);
  if (flow.domain.walls_may_touch()) {
    queue();
  } else {
    flow.graphs.record(Work::reprojection, queue);
    flow.graphs.launch(Work::reprojection);
  }
  backend.synchronize();
}

/// No step has been taken, so the loads and the rates stay as they were.
template <class Backend, class Real>
void report_push(Flow<Backend, Real>& flow) {
  flow.boundaries.open().resume(flow.state.clock.time);
  flow.diagnostics.read_report();
}

/// Whatever speed the flow has now is no sign of a blow-up.
inline void accept_speed(FlowHistory& history) {
  history.imposed_speed = std::max(history.imposed_speed, history.report.max_speed);
}

template <class Backend, class Real>
void stir(Flow<Backend, Real>& flow, std::span<const Brush> brushes) {
  project_pushed(flow, [&](FaceView<Real> velocity) {
    for (const Brush& given : brushes) {
      const Brush brush = resolved(given, flow.setup.grid);
      flow.domain.backend.for_each(reach_of(brush, flow.setup.grid),
                                   PushFluid<Real>{flow.domain.geometry.mesh(), brush, velocity});
      flow.state.imposed_speed = std::max(flow.state.imposed_speed, length(brush.velocity));
    }
  });
  report_push(flow);
}

template <class Backend, class Real>
void disturb(Flow<Backend, Real>& flow, const Disturbance& disturbance) {
  project_pushed(flow, [&](FaceView<Real> velocity) {
    add_disturbance(flow.domain.backend, disturbance, flow.setup.grid, flow.domain.geometry.mesh(),
                    velocity);
  });
  report_push(flow);
  accept_speed(flow.state);
}

template <class Backend, class Real>
void reproject(Flow<Backend, Real>& flow) {
  project_pushed(flow, [](FaceView<Real> /*velocity*/) {});
  if (!flow.diagnostics.is_finite())
    throw SetupError("boundaries", "the velocity would not be a finite number everywhere");
  flow.diagnostics.read_areas();
  report_push(flow);
  flow.scalars.reset_budgets();
  accept_speed(flow.state);
  follow_medium(flow);
  note_stable_step(flow);
}

template <class Backend, class Real>
void relax(Flow<Backend, Real>& flow, const RelaxationPace& pace) {
  const double time = flow.state.clock.time;
  const StageFields<Real> now = post_instant(flow, time);
  OpenBoundaries<Backend, Real>& open = flow.boundaries.open();
  open.evaluate(now.values);
  flow.medium.turbulence()->relax(now, flow.momentum.acceleration(), pace);
  flow.boundaries.fill_ghosts(flow.state);
  if (pace.takes_scalars) flow.scalars->relax(pace);
  measure(flow);
  flow.domain.backend.synchronize();
  open.restart(time);
  flow.diagnostics.read_report();
}

template <class Backend, class Real>
void paint(Flow<Backend, Real>& flow, std::span<const ScalarBrush> brushes) {
  flow.state.clock.mark_discontinuity();
  for (const ScalarBrush& brush : brushes) flow.scalars->paint(brush);
  flow.scalars.reset_budgets();
}

}  // namespace eddyline
