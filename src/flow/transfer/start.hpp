// How a flow gets its state: from its set-up, or from a copy.
#pragma once

#include "flow/operations.hpp"
#include "flow/stepping/instant.hpp"
#include "flow/transfer/initial.hpp"

namespace eddyline {

/// Brings the parts up to the state's time.
template <class Backend, class Real>
void prepare_parts(Flow<Backend, Real>& flow) {
  evaluate_controls(flow);
  fit_pressure_matrix(flow, flow.state.clock.was_implicit, 0);
}

/// After anything but a step has set the velocity or the scalars, and they have been reported.
template <class Backend, class Real>
void follow_medium(Flow<Backend, Real>& flow) {
  if (flow.medium.is_uniform()) return;
  flow.medium.adopt_state(post_instant(flow, flow.state.clock.time), flow.state.clock);
}

/// Ends anything but a step, once the flow has been measured.
template <class Backend, class Real>
void note_stable_step(Flow<Backend, Real>& flow) {
  flow.diagnostics.stable_step =
      flow.step_control.longest_fixed_step(flow.diagnostics.integrals().cfl_rate);
}

/// Projects the scene's velocity, and leaves the pressure as it is.
template <class Backend, class Real>
void start_velocity(Flow<Backend, Real>& flow) {
  Backend& backend = flow.domain.backend;
  const AnyMesh<Real> mesh = flow.domain.geometry.mesh();
  const StageFields<Real> now = post_instant(flow, 0);
  flow.projection.matrix.set_friction(now.values);
  set_initial_velocity(backend, flow.setup, mesh, flow.spectral != nullptr, now.predicted);
  add_disturbance(backend, initial_disturbance(flow.setup), flow.setup.grid, mesh, now.predicted);
  guess_initial_pressure(backend, flow.setup, mesh, flow.state);
  project_prediction(flow, now);
  flow.boundaries.fill_ghosts(flow.state);
  measure(flow);
  backend.synchronize();
  if (!flow.diagnostics.is_finite())
    throw SetupError("initial", "the velocity at the start is not a finite number everywhere");
}

/// Takes a trial stage and keeps only its pressure. Bodies stay where they are for it.
template <class Backend, class Real>
void find_pressure(Flow<Backend, Real>& flow) {
  Backend& backend = flow.domain.backend;
  FlowState<Backend, Real>& state = flow.state;
  const Box all = state.velocity[Axis::x].box();
  FaceField<Real, Backend> initial(backend, all);
  backend.for_each(all, CopyFaces<Real>{state.velocity.view(), initial.view()});

  const double rate = flow.cfl_rate();
  const double time = state.clock.time;
  const TimeStep trial = flow.step_control.plan(
      time + lesser(flow.step_control.stable_step(rate), flow.setup.time.end), rate);
  // With the walls' friction in its projection, as if they moved, still fluid gets its exact
  // pressure.
  const Stages<Real> stages =
      completed(flow,
                runge_kutta_stages<Real>(time, trial.dt, trial.forcing.acceleration * trial.dt,
                                         StepKind::three_projections, true),
                false);
  state.datum = stages[0].datum;
  backend.synchronize();
  flow.controls.write(stages);
  flow.medium.write_levels();
  flow.controls.post();
  const StageFields<Real> stage = flow.workspace.lone_stage();
  flow.medium.update(stage);
  flow.projection.matrix.set_friction(stage.values, FrictionSpan::given,
                                      flow.setup.fluid.viscosity * stages[0].stage_dt);
  flow.predict(stage);
  project_prediction(flow, stage);
  flow.bodies.extend_pressure(stage);
  flow.boundaries.fill_ghosts(stage, state);
  flow.projection.pin();
  flow.projection.matrix.set_friction(post_instant(flow, time).values);

  backend.for_each(all, CopyFaces<Real>{initial.view(), state.velocity.view()});
  if (flow.spectral) {
    flow.spectral->take_forcing(flow.momentum.acceleration());
    flow.spectral->analyse(true);
  }
  flow.boundaries.fill_pressure_ghosts(state);
  flow.projection.keep_pressure();
  measure(flow);
  backend.synchronize();
  state.peak_speed = flow.projection.report().peak_speed;
  flow.diagnostics.read_samples();
}

template <class Backend, class Real>
void start(Flow<Backend, Real>& flow) {
  FlowState<Backend, Real>& state = flow.state;
  for (std::size_t n = 0; const Scalar& scalar : flow.setup.scalars)
    state.levels[n++] = starting_level(scalar, flow.setup);
  state.datum = flow.step_control.surroundings().datum(0, state.levels);
  flow.bodies.stand();
  check_inflows(flow, 0);
  prepare_parts(flow);
  start_velocity(flow);
  flow.boundaries.open().start();
  flow.diagnostics.read_areas();
  flow.diagnostics.read_report();
  if (flow.scalars) flow.scalars->set_initial();
  flow.scalars.reset_budgets();
  state.initial_speed = state.report.max_speed;
  follow_medium(flow);
  note_stable_step(flow);
  find_pressure(flow);
  flow.prepare(scheme_of(kind_of(flow, {})), 0);
}

template <class Backend, class Real>
void resume(Flow<Backend, Real>& flow) {
  FlowState<Backend, Real>& state = flow.state;
  if (flow.domain.moving) flow.domain.moving->resume();
  flow.bodies.stand();
  prepare_parts(flow);
  flow.projection.set_peak_speed(state.peak_speed);
  flow.medium.update(flow.workspace.lone_stage());
  measure(flow);
  flow.domain.backend.synchronize();
  flow.domain.moving ? flow.domain.moving->tell_places(state.report.bodies)
                     : flow.diagnostics.read_areas();
  flow.diagnostics.probes.read(state.datum, state.report.probes);
  flow.boundaries.open().resume(state.clock.time);
  flow.scalars.resume();
  note_stable_step(flow);
}

}  // namespace eddyline
