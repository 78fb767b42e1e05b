// How a Flow is built, and brought to its initial state.
#pragma once

#include <cmath>
#include <numeric>

#include "flow/flow.hpp"

namespace eddyline {

template <class Backend, class Real>
Flow<Backend, Real>::Flow(Backend& backend, const FlowSetup& setup)
    : backend_(&backend),
      setup_(&setup),
      solids_(setup.bodies, setup.grid),
      geometry_(backend, setup.grid, solids_),
      layout_(setup, geometry_.open_faces()),
      clock_(setup),
      state_(backend, setup.grid),
      predicted_(backend, setup.grid.corners().grown(1)),
      rate_(backend, setup.grid.corners()),
      posted_stages_(backend, 1),
      stages_(backend, stage_count),
      boundaries_(backend, setup, geometry_, layout_),
      acceleration_(backend, setup, geometry_.metric()),
      projection_(backend, setup, geometry_),
      closed_regions_(backend, geometry_.mesh(), layout_.closed_regions),
      loads_(backend, setup, solids_, geometry_),
      probes_(sampler(probe_points())),
      integrals_(backend, 1) {
  check_inflows();
  set_initial_state();
  if (!std::isfinite(integrals_->kinetic_energy)) {
    throw SetupError("initial", "the velocity at the start is not a finite number everywhere");
  }
  body_areas_ = loads_.areas();
  const Point size = setup.grid.bounds().size();
  fluid_area_ = size.x * size.y - std::accumulate(body_areas_.begin(), body_areas_.end(), 0.0);
  read_report(0);
  initial_speed_ = report_.max_speed;
  initial_stable_step_ = clock_.stable_step(integrals_->crossing_rate);
  set_initial_pressure();
  recorded_step_ = backend.record([this] { queue_step(); });
}

template <class Backend, class Real>
std::vector<Point> Flow<Backend, Real>::probe_points() const {
  std::vector<Point> points;
  points.reserve(setup_->probes.size());
  for (const Probe& probe : setup_->probes) points.push_back(probe.at);
  return points;
}

template <class Backend, class Real>
void Flow<Backend, Real>::post(const Stages<Real>& stages) {
  backend_->synchronize();
  posted_stages_[0] = stages;
  backend_->for_each(row_of(stage_count), PostStages<Real>{posted_stages_->data(), stages_.data()});
}

/// Every step checks this too, but an inflow that starts late should be refused before the run.
template <class Backend, class Real>
void Flow<Backend, Real>::check_inflows() {
  const int looks = boundaries_.vary_in_time() ? 37 : 1;  // a prime, to meet no period's zeros
  for (int look = 0; look < looks; ++look) {
    const double time = setup_->time.end * look / looks;
    post({Stage<Real>{time, time}});
    boundaries_.evaluate(stage(0));
    backend_->synchronize();
    boundaries_.check_balance(time);
  }
}

/// A stage that spans no time projects the scene's velocity and leaves the pressure at zero.
template <class Backend, class Real>
void Flow<Backend, Real>::set_initial_state() {
  post({});
  acceleration_.evaluate(stage(0));
  boundaries_.evaluate(stage(0));

  // The coarse levels are built once, for a wall friction between none and the most in any stage.
  constexpr double typical_viscous_number = 0.02;
  projection_.set_conductances(typical_viscous_number * square(setup_->grid.smallest_width()));
  boundaries_.impose(stage(0), predicted_.view(), projection_.conductances());
  projection_.coarsen();
  projection_.set_conductances(0);

  set_initial_velocity(*backend_, *setup_, geometry_.mesh(), predicted_.view());
  project(0);
  boundaries_.fill_ghosts(state_);
  measure();
  backend_->synchronize();
}

/// Takes a trial stage and keeps only its pressure, so that output at t = 0 has one.
template <class Backend, class Real>
void Flow<Backend, Real>::set_initial_pressure() {
  const Box all = state_.velocity[Axis::x].box();
  FaceField<Real, Backend> initial(*backend_, all);
  backend_->for_each(all, CopyFaces<Real>{state_.velocity.view(), initial.view()});

  const TimeStep trial =
      clock_.plan(lesser(initial_stable_step_, setup_->time.end), integrals_->crossing_rate);
  post(runge_kutta_stages<Real>(0, trial.dt, trial.drive.acceleration * trial.dt));
  advance_stage<0>();
  closed_regions_.pin(state_.pressure.view());

  backend_->for_each(all, CopyFaces<Real>{initial.view(), state_.velocity.view()});
  boundaries_.fill_pressure_ghosts(state_);
  measure();
  backend_->synchronize();
  report_.probes.assign(probes_.samples().begin(), probes_.samples().end());
  report_.boundaries.assign(boundaries_.fluxes().begin(), boundaries_.fluxes().end());
}

}  // namespace eddyline
