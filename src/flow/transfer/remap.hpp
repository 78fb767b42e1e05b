// How a flow takes over from one with another set-up.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <functional>
#include <utility>

#include "flow/transfer/reproject.hpp"

namespace eddyline {

/// Whether two grids have the same cells. One may be periodic where the other is not.
inline bool have_same_cells(const Grid& a, const Grid& b) {
  if (a.extent() != b.extent()) return false;
  for (const Axis axis : {Axis::x, Axis::y}) {
    for (int edge = 0; edge <= a[axis].cells(); ++edge) {
      if (a[axis].edge(edge) != b[axis].edge(edge)) return false;
    }
  }
  return true;
}

/// Whether a state of one set-up, with its ghost cells, is a state of the other too.
inline bool share_states(const FlowSetup& a, const FlowSetup& b) {
  return a.grid == b.grid && a.bodies == b.bodies && a.boundaries == b.boundaries &&
         a.fluid.density == b.fluid.density && a.scalars == b.scalars &&
         a.fluid.rheology == b.fluid.rheology && a.zones == b.zones;
}

/// The loads and the rates stay those of the same names.
inline StepReport carried_over(StepReport report, const FlowSetup& from, const FlowSetup& to) {
  const auto by_new_names = [](auto& values, const auto& places, const auto& new_places,
                               const auto& name_of) {
    const auto old_values = std::exchange(values, {});
    for (const auto& place : new_places) {
      const auto old = std::ranges::find(places, std::invoke(name_of, place), name_of);
      old == places.end() ? values.emplace_back()
                          : values.emplace_back(old_values[old - places.begin()]);
    }
  };
  by_new_names(report.bodies, from.bodies, to.bodies, &Body::name);
  for (BodyLoad& load : report.bodies) load.displacement = {};
  for (ScalarReport& scalar : report.scalars)
    by_new_names(scalar.rates, scalar_places(from), scalar_places(to), std::identity{});
  return report;
}

/// Queues the velocity and the pressure. The velocity that results is not yet divergence-free.
template <class Backend, class Real>
void remap_fields(Flow<Backend, Real>& flow, const Flow<Backend, Real>& before,
                  FaceView<Real> velocity) {
  Backend& backend = flow.domain.backend;
  const Grid& grid = flow.setup.grid;
  const FieldView<Real> pressure = flow.state.pressure.view();
  const OldFlow<Real> old{before.domain.geometry.mesh(), before.state.velocity.view(),
                          before.state.pressure.view()};
  if (have_same_cells(grid, before.setup.grid)) {
    backend.for_each(grid.corners(), CopyFaces<Real>{old.velocity, velocity});
    backend.for_each(grid.cells(), CopyValues<Real>{old.pressure, pressure});
    backend.for_each(before.domain.geometry.window(),
                     UncoverFluid<Real>{old, flow.domain.geometry.mesh(), velocity, pressure});
    return;
  }
  const Array<OldPlace, Backend> x(backend, places_among(before.setup.grid.x, grid.x));
  const Array<OldPlace, Backend> y(backend, places_among(before.setup.grid.y, grid.y));
  backend.for_each(grid.corners(),
                   InterpolateFlow<Real>{old, {x.data(), y.data()}, velocity, pressure});
}

template <class Backend, class Real>
void remap(Flow<Backend, Real>& flow, const Flow<Backend, Real>& before) {
  FlowState<Backend, Real>& state = flow.state;
  const FlowSetup& setup = flow.setup;
  const bool same_states = share_states(setup, before.setup);
  if (same_states) state.copy(flow.domain.backend, before.state);
  state.levels = before.state.levels;
  flow.step_control.take_over(before.step_control);
  check_inflows(flow, state.clock.time);
  if (same_states) {
    if (setup.fluid != before.setup.fluid || setup.forcing != before.setup.forcing)
      state.clock.mark_discontinuity();
    return resume(flow);
  }

  state.datum = flow.step_control.surroundings().datum(state.clock.time, state.levels);
  state.report = carried_over(before.state.report, before.setup, setup);
  state.initial_speed = before.state.initial_speed;
  state.imposed_speed = before.state.imposed_speed;
  if (setup.grid == before.setup.grid &&
      flow.boundaries.open().layout().inlets == before.boundaries.open().layout().inlets)
    state.upstream = before.state.upstream;
  if (flow.domain.moving && before.domain.moving)
    flow.domain.moving->take_over(*before.domain.moving);
  flow.bodies.stand();
  prepare_parts(flow);
  flow.projection.set_peak_speed(before.state.peak_speed);
  remap_fields(flow, before, state.velocity.view());
  if (flow.scalars) flow.scalars->remap(before.setup, before.domain.geometry.mesh(), before.state);
  reproject(flow);
}

template <class Backend, class Real>
void check_bodies(const Flow<Backend, Real>& flow, const FlowSetup& setup) {
  Backend& backend = flow.domain.backend;
  const CutCells<Backend, Real> geometry(
      backend, setup.grid, solids_to_cut(setup.bodies, setup.grid, WallMotion::sliding),
      WallMotion::at_rest, side_stretches(setup));
  if (BoundaryLayout(setup, geometry.open_faces()).balances.empty()) return;
  Flow<Backend, Real> trial(backend, setup, flow.state.clock.time);
  check_inflows(trial, flow.state.clock.time);
}

}  // namespace eddyline
