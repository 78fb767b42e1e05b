// Flow's time step.
#pragma once

#include "flow/flow.hpp"

namespace eddyline {

template <class Backend, class Real>
TimeStep Flow<Backend, Real>::plan(double target, double speed) const {
  const double least_rate = speed > 0 ? speed / setup_->grid.smallest_width() : 0;
  return clock_.plan(target, greater(least_rate, integrals_->crossing_rate));
}

template <class Backend, class Real>
const StepReport& Flow<Backend, Real>::step(double target, double speed) {
  const TimeStep next = plan(target, speed);
  const auto& recorded = prepare_step(next);
  posted_stages_[0] = runge_kutta_stages<Real>(clock_.time(), next.dt,
                                               next.drive.acceleration * next.dt, next.implicit);
  recorded();
  backend_->synchronize();
  clock_.advance(next);

  boundaries_.check_balance(clock_.time());
  const Vigor before{report_.kinetic_energy, report_.enstrophy};
  read_report(next.dt);
  if (next.implicit) viscosity_->add_to(report_);
  clock_.keep_pace(next, before, report_, peak_speed_);
  if (has_blown_up(*setup_, report_, own_speed() + speeds_.upset)) throw explain_divergence();
  return report_;
}

/// Each kind of step is recorded when it is first taken. Most runs take only one kind, and a flow
/// that was carried over may be replaced again before it takes any.
template <class Backend, class Real>
const typename Backend::Graph& Flow<Backend, Real>::prepare_step(const TimeStep& next) {
  fit_coarse_levels(next.typical_dt);
  if (next.implicit && !viscosity_)
    viscosity_.emplace(*backend_, *setup_, geometry_, boundaries_, state_);
  auto& recorded = next.implicit ? recorded_implicit_step_ : recorded_step_;
  if (!recorded)
    recorded = backend_->record([this, implicit = next.implicit] { queue_step(implicit); });
  return recorded;
}

/// Three Runge-Kutta stages, each ending divergence-free.
template <class Backend, class Real>
void Flow<Backend, Real>::queue_step(bool implicit) {
  backend_->for_each(row_of(stage_count), PostStages<Real>{posted_stages_->data(), stages_.data()});
  advance_stage<0>(implicit);
  advance_stage<1>(implicit);
  advance_stage<2>(implicit);
  if (implicit) viscosity_->measure();
  measure();
}

template <class Backend, class Real>
template <int Number>
void Flow<Backend, Real>::advance_stage(bool implicit) {
  if (acceleration_.varies_in_time()) acceleration_.evaluate(stage(Number));
  if (boundaries_.vary_in_time()) {
    boundaries_.evaluate(stage(Number));
    if (!implicit) boundaries_.fill_pressure_ghosts(state_);
  }
  predict_velocity<Number>(implicit);
  if (implicit) {
    boundaries_.impose(stage(Number), predicted_.view(), projection_.conductances());
    viscosity_->diffuse(stage(Number), predicted_.view(), state_, loads_.impulse(),
                        projection_.conductances());
  }
  project(Number);
  if (Number == stage_count - 1) closed_regions_.pin(state_.pressure.view());
  boundaries_.fill_ghosts(state_);
}

template <class Backend, class Real>
template <int Number>
void Flow<Backend, Real>::predict_velocity(bool implicit) {
  Transport<Real> explicit_part = transport();
  if (implicit) explicit_part.viscosity = 0;
  backend_->for_each(
      setup_->grid.corners(), geometry_.mask(),
      PredictVelocity<Real, Number>{
          geometry_.forms(), stage(Number), explicit_part, static_cast<Real>(setup_->forcing.drag),
          acceleration_.view(), state_.velocity.view(), state_.pressure.view(), rate_.view(),
          predicted_.view(), loads_.impulse(), projection_.conductances()});
}

template <class Backend, class Real>
void Flow<Backend, Real>::project(int number) {
  boundaries_.impose(stage(number), predicted_.view(), projection_.conductances());
  projection_.project(stage(number), predicted_.view(), state_, loads_.impulse());
}

template <class Backend, class Real>
void Flow<Backend, Real>::measure() {
  backend_->side_by_side({
      [&] {
        backend_->reduce(setup_->grid.corners(), geometry_.mask(),
                         Integrate<Real>{geometry_.forms(), setup_->grid.extent(),
                                         state_.velocity.view(), integrals_.data()});
      },
      [&] { loads_.measure(); },
      [&] { probes_.measure(state_); },
      [&] { boundaries_.measure(state_); },
      [&] { projection_.measure(); },
  });
}

template <class Backend, class Real>
void Flow<Backend, Real>::read_report(double dt) {
  const SolveStatus& solves = projection_.report();
  report_.step = clock_.steps();
  report_.time = clock_.time();
  report_.dt = dt;
  report_.kinetic_energy = integrals_->kinetic_energy;
  report_.enstrophy = integrals_->enstrophy;
  report_.mean_velocity = integrals_->momentum * (1 / fluid_area_);
  report_.max_speed = solves.max_speed;
  report_.divergence = solves.divergence;
  report_.cycles = solves.cycles;
  report_.converged = solves.failures == 0;
  peak_speed_ = solves.peak_speed;
  loads_.read(dt, report_.bodies);
  read_samples();
}

template <class Backend, class Real>
void Flow<Backend, Real>::read_samples() {
  report_.probes.assign(probes_.samples().begin(), probes_.samples().end());
  report_.boundaries.assign(boundaries_.fluxes().begin(), boundaries_.fluxes().end());
}

template <class Backend, class Real>
std::optional<Sample> Flow<Backend, Real>::sample_at(Point at) {
  const Grid& grid = setup_->grid;
  const auto [low, high] = grid.bounds();
  const bool in_domain = at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y;
  if (!in_domain || solids_.view().nearest(at, grid.x.span()).distance < 0) return std::nullopt;
  site_[0] = site_at(at, grid, solids_.view());
  backend_->for_each(
      box_of({1, SampleFlow<Real>::quantities}),
      SampleFlow<Real>{geometry_.mesh(), state_.velocity.view(), state_.pressure.view(),
                       setup_->fluid.density, site_.data(), sample_.data()});
  backend_->synchronize();
  return sample_[0];
}

template <class Backend, class Real>
Transport<Real> Flow<Backend, Real>::transport() const {
  // Up to this cell Péclet number, viscosity alone damps the wiggles of central advection. A lower
  // one would add damping that the step's limits have no room for.
  constexpr Real central_peclet = 4;
  const auto viscosity = static_cast<Real>(setup_->fluid.viscosity);
  switch (setup_->solver.advection) {
    case Advection::central:
      return {viscosity, std::numeric_limits<Real>::infinity()};
    case Advection::upwind:
      return {viscosity, 0};
    case Advection::automatic:
      break;
  }
  return {viscosity, central_peclet * viscosity};
}

template <class Backend, class Real>
Diverged Flow<Backend, Real>::explain_divergence() const {
  FastestFace fastest;
  for (const Axis axis : {Axis::x, Axis::y}) {
    fastest.search(setup_->grid, axis, state_.velocity[axis].box(),
                   state_.velocity[axis].to_host());
  }
  return explain_blow_up(*setup_, report_, fastest, initial_stable_step_);
}

}  // namespace eddyline
