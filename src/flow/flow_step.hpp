// Flow's members.
#pragma once

#include <utility>

#include "flow/flow.hpp"
#include "flow/stepping/instant.hpp"
#include "flow/stepping/step_sum.hpp"

namespace eddyline {

template <class Backend, class Real>
void Flow<Backend, Real>::launch_part(bool ramps) {
  const StepReport& last = state.report;
  step_.part = step_control.part_of(step_.whole, {last.kinetic_energy, last.enstrophy});
  if (scalars.follow_levels()) evaluate_controls(*this);
  step_.scheme = scheme_of(kind_of(*this, step_.part), ramps);
  step_.stages = completed(*this,
                           stages_of<Real>(step_.part, state.clock.time, step_.scheme,
                                           domain.weights_projections(), cfl_rate()),
                           step_.part.implicit);
  step_.stages.front().skips_probes = probes_only_at_target && step_.part.end_time != step_.target;
  scalars.advance_first_half(step_.part.dt);
  bodies.plan(step_.stages, ramps);
  launch_stages();
}

template <class Backend, class Real>
void Flow<Backend, Real>::finish_part() {
  converge();
  while (!bodies.conclude(mean_gradient(step_.stages))) {  // only for bodies on mounts
    launch_stages();
    converge();
  }
  step_control.advance(step_.part);
  report_part();
  scalars.advance_second_half();
}

template <class Backend, class Real>
void Flow<Backend, Real>::queue_stages(const Scheme& scheme) {
  bodies.post();  // not last, since it writes the mask
  controls.post(bodies.post_surfaces(scheme.is_implicit()));
  for (int number = 0; number < stage_count; ++number) {
    const StageFields<Real> stage = workspace.stage(scheme, number);
    medium.update(stage);
    predict(stage);  // u* = u + dt·(γ·R + ζ·R before) − (γ + ζ)·dt·∇p
    projection.move_pressure(stage);
    momentum.diffuse(stage);    // if ν·∇²u is implicit
    projection.project(stage);  // u = u* − ∇ψ: not at all, by one cycle, or to the tolerance
    medium.settle_impulses(stage);
    bodies.extend_pressure(stage);
    boundaries.fill_ghosts(stage, state);
  }
  if (!scheme.is_fully_projected()) return diagnostics.measure(PendingCheck::first);
  projection.keep_pressure();
  diagnostics.measure(PendingCheck::none, projection.moves_pressure(scheme.is_implicit()));
}

template <class Backend, class Real>
void Flow<Backend, Real>::queue_spectral_stages(const Scheme& scheme) {
  controls.post();
  for (int number = 0; number < stage_count; ++number) {
    const StageFields<Real> stage = workspace.stage(scheme, number);
    if (setup.forcing.varies_in_time() || (number == 0 && has_buoyancy(setup.scalars))) {
      momentum.update_forcing(stage);
      spectral->take_forcing(momentum.acceleration());
    }
    spectral->advance(number, stage.values);
  }
  boundaries.fill_ghosts(state);
  diagnostics.measure(PendingCheck::first);
}

template <class Backend, class Real>
void Flow<Backend, Real>::predict(const StageFields<Real>& stage) {
  momentum.update_forcing(stage);
  boundaries.update(stage);
  bodies.move_walls(stage, [&] {
    momentum.predict(stage);
    medium.leave_walls(stage);
  });
  momentum.impose_boundaries(stage);
  bodies.balance_regions(stage);
}

// What follows is how those are launched and awaited.

template <class Backend, class Real>
Flow<Backend, Real>::Flow(Backend& backend, FlowSetup given, double time)
    : setup(std::move(given)),
      state(backend, setup),
      domain(backend, setup, state, time),
      controls(backend, setup),
      spectral(is_spectral(setup, sizeof(Real))
                   ? make_spectral<Backend, Real>(backend, setup, state)
                   : nullptr),
      step_control(setup, state.clock, spectral != nullptr),
      workspace(domain, controls, state),
      graphs(backend),
      boundaries(domain, controls, step_control.surroundings(), state.upstream),
      medium(domain, boundaries, state),
      momentum(domain, controls, boundaries, medium, workspace, state),
      projection(domain, boundaries, state),
      diagnostics(domain, controls, boundaries, projection, spectral.get(), workspace, state),
      bodies(domain, medium, projection, diagnostics, graphs, state),
      scalars(domain, controls, boundaries, medium, diagnostics, step_control, state,
              bodies.flow_rates()) {}

template <class Backend, class Real>
double Flow<Backend, Real>::cfl_rate() const {
  return greater(domain.moving ? domain.moving->cfl_rate(state.clock.time) : 0,
                 diagnostics.integrals().cfl_rate);
}

template <class Backend, class Real>
double Flow<Backend, Real>::own_speed() const {
  return state.initial_speed + state.clock.driven_speed() +
         (domain.moving ? domain.moving->known_speed() : 0);
}

template <class Backend, class Real>
TimeStep Flow<Backend, Real>::plan(double target, double speed) const {
  const double least_rate = speed > 0 ? speed / setup.grid.smallest_width() : 0;
  return step_control.plan(target, greater(least_rate, cfl_rate()));
}

template <class Backend, class Real>
void Flow<Backend, Real>::launch(double target, double speed, bool ramps) {
  step_.target = target;
  step_.whole = plan(target, speed);
  launch_part(ramps);
}

template <class Backend, class Real>
const StepReport& Flow<Backend, Real>::finish() {
  finish_part();
  if (step_.part.is_last_part) return state.report;
  StepSum parts;
  parts.add(state.report);
  while (!step_.part.is_last_part) {
    launch_part(false);
    finish_part();
    parts.add(state.report);
  }
  return state.report = parts.whole();
}

template <class Backend, class Real>
void Flow<Backend, Real>::prepare(const Scheme& scheme, double typical_dt) {
  fit_pressure_matrix(*this, scheme.is_implicit(), typical_dt);
  workspace.reserve(scheme);
  momentum.reserve(scheme);
  if (momentum.suit(scheme, typical_dt)) graphs.clear();
  if (!domain.walls_may_enclose())
    graphs.record(work_of(scheme, domain.walls_may_touch()), [this, scheme] {
      spectral ? queue_spectral_stages(scheme) : queue_stages(scheme);
    });
}

template <class Backend, class Real>
void Flow<Backend, Real>::launch_stages() {
  prepare(step_.scheme, step_.part.typical_dt);
  controls.write(step_.stages);
  medium.write_levels();
  state.datum = step_.stages.back().datum;
  domain.walls_may_enclose() ? queue_stages(step_.scheme)
                             : graphs.launch(work_of(step_.scheme, domain.walls_may_touch()));
}

/// Waits for the stages, and adds the corrections that their last solve still needs.
template <class Backend, class Real>
void Flow<Backend, Real>::converge() {
  domain.backend.await();
  for (const Work work : {Work::second_correction, Work::further_corrections}) {
    if (projection.report().unfinished == 0) break;
    graphs.record(work, [this, is_second = work == Work::second_correction] {
      const StageFields<Real> last =
          workspace.stage(scheme_of(StepKind::two_projections), stage_count - 1);
      is_second ? projection.correct_again(last) : projection.correct_to_tolerance(last);
      boundaries.fill_ghosts(state);
      measure(*this, is_second ? PendingCheck::second : PendingCheck::none);
    });
    graphs.launch(work);
    domain.backend.await();
  }
  diagnostics.read_loads(step_.part.dt, mean_gradient(step_.stages));
}

template <class Backend, class Real>
void Flow<Backend, Real>::report_part() {
  StepReport& report = state.report;
  boundaries.check_balance(state.clock.time);
  const EnergyAndEnstrophy before{report.kinetic_energy, report.enstrophy};
  diagnostics.read_report();
  report.dt = step_.part.dt;
  if (step_.scheme.kind == StepKind::two_projections)
    ++report.cycles;  // the one that is not checked
  if (step_.scheme.is_implicit()) momentum.add_solves_to(report);
  step_control.adapt(step_.part, before, report, state.peak_speed);
  diagnostics.check_growth(own_speed());
  medium.end_step(workspace.lone_stage(), state.clock);
  const double dissipation = 2 * (setup.fluid.viscosity * report.enstrophy +
                                  setup.forcing.linear_damping * report.kinetic_energy);
  boundaries.open().advance(report.time, report.dt, {boundaries.leaving_energy(), dissipation});
}

}  // namespace eddyline
