// A Flow in an archive: its state, with the fields' ghost cells, and the edges of its cells.
#pragma once

#include <cmath>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "simulation/changing_flow.hpp"
#include "storage/field_archive.hpp"

namespace eddyline {

/// Returns false for format 1, which holds the whole pressure and no datum.
template <class Backend, class Real>
bool archive_state(const Archive& to, Flow<Backend, Real>& flow) {
  FlowState<Backend, Real>& state = flow.state;
  state.archive(to, flow.setup);
  archive_field(to, "u", state.velocity[Axis::x]);
  archive_field(to, "v", state.velocity[Axis::y]);
  archive_field(to, "p", state.pressure);
  archive_field(to, to.restoring() && !to.has("p_mean") ? "p" : "p_mean", state.next_pressure);
  if (flow.setup.is_turbulent()) archive_field(to, "nu_tilde", state.working_viscosity);
  for (std::size_t n = 0; n < state.scalars.size(); ++n) {
    const Archive own = to.at("scalars").at(n);
    archive_field(own, "values", state.scalars[n]);
    if (to.restoring() && own.has("residue"))
      state.residues[n] = {flow.domain.backend, flow.setup.grid.cells()};
    if (!state.residues[n].box().empty()) archive_field(own, "residue", state.residues[n]);
    own("reference", state.levels[n]);
    own.require(std::isfinite(state.levels[n]), "reference");
    if (!to.restoring())
      own("name", flow.setup.scalars[n].name);  // for runs that start from this flow
  }
  if (to.restoring() && !to.has("datum")) return false;
  PressureDatum& datum = state.datum;
  to("datum", datum.level, datum.gravity.x, datum.gravity.y, datum.lift.x, datum.lift.y,
     datum.origin.x, datum.origin.y);
  return true;
}

template <class Moment>
void archive_moment(const Archive& to, Moment& moment) {
  to("was_cut_otherwise", moment.was_cut_otherwise);
  if (to.restoring() && !to.has("steering")) return;
  to.at("steering")("step", moment.steering.step);
  to.at("steering")("ramps", moment.steering.ramps);
}

template <class Backend, class Real>
void save_flow(const Archive& to, const ChangingFlow<Backend, Real>& changing) {
  for (const Axis axis : {Axis::x, Axis::y}) {
    const GridAxis& line = changing->setup.grid[axis];
    std::vector<double> edges(line.cells() + 1);
    for (int n = 0; n <= line.cells(); ++n) edges[n] = line.edge(n);
    to(axis == Axis::x ? "x_edges" : "y_edges", edges);
  }
  auto moment = changing.present();
  archive_moment(to, moment);
  archive_state(to, *changing);
}

template <class Backend, class Real>
ChangingFlow<Backend, Real> restore_flow(const Archive& from, Backend& backend,
                                         std::shared_ptr<const FlowSetup> setup) {
  StepHistory clock;
  from("clock", clock);
  const auto flow = std::make_shared<Flow<Backend, Real>>(backend, *setup, clock.time);
  typename ChangingFlow<Backend, Real>::Moment moment{flow, std::move(setup)};
  if (archive_state(from, *flow)) {
    archive_moment(from, moment);
  } else {
    flow->state.rebase(backend, flow->domain.geometry.metric(),
                       flow->step_control.surroundings().datum(clock.time, flow->state.levels));
    moment.was_cut_otherwise = !flow->setup.bodies.empty();
  }
  resume(*flow);
  return ChangingFlow<Backend, Real>(std::move(moment));
}

}  // namespace eddyline
