// What a flow does in a stage that spans no time, between its steps.
#pragma once

#include "flow/flow.hpp"

namespace eddyline {

/// Walls that move change the pressure abruptly, and most of all where they squeeze the fluid. In a
/// porous zone the velocity follows it at once.
template <class Backend, class Real>
StepKind kind_of(const Flow<Backend, Real>& flow, const TimeStep& step) {
  if (flow.spectral) return StepKind::spectral;
  if (step.implicit) return StepKind::implicit;
  return flow.domain.weights_projections() || flow.state.clock.follows_discontinuity()
             ? StepKind::three_projections
             : StepKind::two_projections;
}

template <class Backend, class Real>
void complete(Stage<Real>& stage, const Flow<Backend, Real>& flow, bool is_implicit) {
  complete(stage, flow.setup, flow.step_control.surroundings(), flow.state.levels, is_implicit);
  if (!flow.setup.fluid.rheology) return;
  stage.least_shear_rate = static_cast<Real>(least_shear_rate(flow.setup, flow.state));
  stage.law_time = Wide<Real>(stage.forcing_time);
}

template <class Backend, class Real>
Stages<Real> completed(const Flow<Backend, Real>& flow, Stages<Real> stages, bool is_implicit) {
  for (Stage<Real>& stage : stages) complete(stage, flow, is_implicit);
  return stages;
}

/// Returns the stage that it has posted. The back end must synchronize before the next step.
template <class Backend, class Real>
StageFields<Real> post_instant(Flow<Backend, Real>& flow, double time, double least_speed = 0) {
  Stages<Real> stages{Stage<Real>::instant(time, least_speed)};
  complete(stages[0], flow, false);
  flow.domain.backend.synchronize();
  flow.controls.write(stages);
  flow.medium.write_levels();
  flow.controls.post();
  return flow.workspace.lone_stage();
}

/// Takes the forcing and the boundary values that steps do not, since they do not vary in time.
template <class Backend, class Real>
void evaluate_controls(Flow<Backend, Real>& flow) {
  const StageFields<Real> now = post_instant(flow, flow.state.clock.time);
  flow.momentum.evaluate_forcing(now.values);
  if (flow.spectral) flow.spectral->take_forcing(flow.momentum.acceleration());
  flow.boundaries.evaluate_velocities(now);
  flow.boundaries.open().evaluate(now.values);
  flow.domain.backend.synchronize();
}

/// Queues a look at a velocity that anything but a step has changed.
template <class Backend, class Real>
void measure(Flow<Backend, Real>& flow, PendingCheck pending = PendingCheck::none) {
  if (flow.spectral) flow.spectral->analyse(false);
  flow.diagnostics.measure(pending);
}

/// For steps of about `typical_dt`.
template <class Backend, class Real>
void fit_pressure_matrix(Flow<Backend, Real>& flow, bool implicit, double typical_dt) {
  PressureMatrix<Backend, Real>& matrix = flow.projection.matrix;
  const double nu_dt = matrix.typical_friction(implicit, typical_dt);
  if (matrix.is_built_for(nu_dt)) return;
  flow.graphs.clear();
  matrix.build(post_instant(flow, flow.state.clock.time).values, nu_dt);
  flow.domain.backend.synchronize();
}

/// Queues making the predicted velocity the state's, with no divergence.
template <class Backend, class Real>
void project_prediction(Flow<Backend, Real>& flow, const StageFields<Real>& stage) {
  flow.boundaries.impose(stage);
  flow.bodies.balance_regions(stage);
  flow.projection.matrix.follow_zones();
  flow.projection.converge(stage, false, flow.domain.swept());
}

/// Every step checks this too, but an inflow that starts late should be refused before the run.
template <class Backend, class Real>
void check_inflows(Flow<Backend, Real>& flow, double from) {
  if (flow.domain.layout.balances.empty()) return;
  const int looks =
      flow.boundaries.velocities_vary() ? 37 : 1;  // a prime, to meet no period's zeros
  const double remaining = greater(flow.setup.time.end - from, 0.0);
  for (int look = 0; look < looks; ++look) {
    const double time = from + remaining * look / looks;
    flow.boundaries.evaluate_velocities(post_instant(flow, time));
    flow.domain.backend.synchronize();
    flow.boundaries.check_balance(time);
  }
}

}  // namespace eddyline
