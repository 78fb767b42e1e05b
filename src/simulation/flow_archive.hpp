// A Flow in an archive: its fields with their ghost cells, its past, and the edges of its cells.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "simulation/body_archive.hpp"
#include "simulation/changing_flow.hpp"
#include "storage/field_archive.hpp"

namespace eddyline {

template <class State>
void archive_flow_state(const Archive& to, State& state, const FlowSetup& setup) {
  archive_field(to, "u", state.velocity[Axis::x]);
  archive_field(to, "v", state.velocity[Axis::y]);
  archive_field(to, "p", state.pressure);
  archive_field(to, to.restoring() && !to.has("p_mean") ? "p" : "p_mean", state.next_pressure);
  for (std::size_t n = 0; n < setup.scalars.size(); ++n) {
    const Archive own = to.at("scalars").at(n);
    archive_field(own, "values", state.scalars[n]);
    if (to.restoring()) continue;
    Scalar scalar = setup.scalars[n];  // these two are for runs that start from this flow
    own("name", scalar.name);
    own("reference", scalar.reference);
  }
}

/// `goal` is the set-up in force, from which the flow's own differs only by bodies in mid-drag.
template <class Backend, class Real>
void save_flow(const Archive& to, const Flow<Backend, Real>& flow, const FlowSetup& goal) {
  for (const Axis axis : {Axis::x, Axis::y}) {
    const GridAxis& line = goal.grid[axis];
    std::vector<double> edges(line.cells() + 1);
    for (int n = 0; n <= line.cells(); ++n) edges[n] = line.edge(n);
    to(axis == Axis::x ? "x_edges" : "y_edges", edges);
  }
  std::vector<Body> standing = flow.setup()->bodies;
  archive_moved_bodies(to.at("moved_bodies"), standing, goal.bodies);
  flow.past().archive(to);
  archive_flow_state(to, flow.state(), goal);
}

template <class Backend, class Real>
ChangingFlow<Backend, Real> restore_flow(const Archive& from, Backend& backend,
                                         const FlowSetup& goal) {
  const auto standing = std::make_shared<FlowSetup>(goal);
  archive_moved_bodies(from.at("moved_bodies"), standing->bodies, goal.bodies);
  typename ChangingFlow<Backend, Real>::Memory memory{
      {.setup = standing, .clock = Clock(*standing)},
      {backend, goal.grid, goal.scalars.size()},
      standing};
  memory.past.archive(from);
  archive_flow_state(from, memory.state, goal);
  return {backend, memory};
}

}  // namespace eddyline
