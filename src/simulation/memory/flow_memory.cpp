#include "simulation/memory/flow_memory.hpp"

#include <algorithm>
#include <deque>
#include <string>
#include <utility>

#include "compute/dry_run.hpp"
#include "elliptic/multigrid/multigrid_on.hpp"
#include "flow/flow_step.hpp"
#include "flow/scalars/scalars_on.hpp"
#include "flow/spectral/spectral_on.hpp"
#include "flow/turbulence/turbulence_on.hpp"
#include "geometry/cut/cut_cells_on.hpp"
#include "geometry/moving/recut_on.hpp"
#include "simulation/memory/memory_estimate.hpp"
#include "simulation/snapshots/snapshot_taker.hpp"
#include "simulation/steady/steady_watch.hpp"

namespace eddyline {

// Nothing has been cut.
template <>
OpenFaces CutCells<DryRun, float>::open_faces() const {
  return {};
}
template <>
OpenFaces CutCells<DryRun, double>::open_faces() const {
  return {};
}

namespace {

/// What fields there are depends only on how far the bodies reach, and on how they move. Two specks
/// stand in for them, since real ones can take seconds to prepare.
FlowSetup with_specks(FlowSetup flow, WallMotion walls) {
  if (flow.bodies.empty()) return flow;
  Bounds all = no_bounds;
  Movement movement{.mass = 1};
  for (const Body& body : flow.bodies) {
    all = hull(all, body.inverted ? flow.grid.bounds() : bounds_of(body));
    if (body.movement.is_mounted()) movement.springs[turning].emplace();
  }
  if (walls == WallMotion::moving) movement.paths[0] = 0.0;
  if (walls == WallMotion::sliding && !movement.is_mounted()) movement.paths[turning] = 0.0;
  // The first speck has the motion, and so the name by which a fault of that is told.
  std::string name =
      std::ranges::max(flow.bodies, {}, [](const Body& body) { return wall_motion_of(body); }).name;
  if (walls == WallMotion::at_rest) name.clear();
  flow.bodies.clear();
  for (Point at : {all.low, all.high}) {
    for (const Axis axis : {Axis::x, Axis::y})
      at[axis] = std::clamp(at[axis], flow.grid[axis].low(), flow.grid[axis].high());
    flow.bodies.push_back({.name = std::exchange(name, {}),
                           .shape = Circle{at, flow.grid.smallest_width()},
                           .pivot = at,
                           .movement = std::exchange(movement, {})});
  }
  return flow;
}

/// As if the bodies that conduct a scalar filled the box around them.
template <class Real>
struct ConductionMemory {
  ConductionMemory(DryRun& backend, const Grid& part)
      : solver(backend, part, &inertia),
        cells(backend,
              part.extent().count() * (sizeof(SolidCell) + sizeof(int) + 3 * sizeof(double))) {}

  Real inertia = 1;
  Helmholtz<DryRun, Real> solver;
  Array<std::byte, DryRun> cells;
};

Box box_of_conductors(const Scalar& scalar, const FlowSetup& flow) {
  Bounds all = no_bounds;
  for (const Body& body : flow.bodies) {
    if (scalar.conductors.contains(body.name))
      all = hull(all, body.inverted ? flow.grid.bounds() : bounds_of(body));
  }
  const Grid& grid = flow.grid;
  return {{grid.x.cell_at(all.low.x), grid.y.cell_at(all.low.y)},
          {grid.x.cell_at(all.high.x) + 1, grid.y.cell_at(all.high.y) + 1}};
}

template <class Real>
FlowMemory count(const Setup& setup, WallMotion walls) {
  check_scalars(setup.flow);  // while the bodies have their names
  DryRun backend;
  FlowMemory memory;
  Flow<DryRun, Real> flow(backend, with_specks(setup.flow, walls), 0);

  // What steps allocate when they first need it.
  const double speed = setup.reference.velocity.value_or(0);
  const bool implicit = !flow.spectral && expects_implicit_steps(setup.flow, speed);
  const Scheme scheme = scheme_of(implicit ? StepKind::implicit : StepKind::three_projections);
  flow.workspace.reserve(scheme);
  flow.momentum.reserve(scheme);
  const double rate = speed / setup.flow.grid.smallest_width();
  const double longest =
      implicit ? flow.step_control.cruising_step(rate) : flow.step_control.stable_step(rate);
  const double dt =
      setup.flow.time.step.value_or(std::min(longest, (most_growth - 1) * setup.flow.time.end));
  std::deque<ImplicitDiffusion<DryRun, Real>> diffusions;
  for (const Scalar& scalar : setup.flow.scalars) {
    if (plan_scalar_steps(scalar, setup.flow, dt / 2, rate).implicit)
      diffusions.emplace_back(backend, flow.setup);
  }
  std::deque<ConductionMemory<Real>> conductions;
  for (std::size_t n = 0; n < setup.flow.scalars.size(); ++n) {
    if (setup.flow.scalars[n].conductors.empty()) continue;
    const Box box = box_of_conductors(setup.flow.scalars[n], setup.flow);
    conductions.emplace_back(backend, part_of(setup.flow.grid, box));
    flow.state.conductors[n] = {backend,
                                box_of({static_cast<int>(box.extent().count()), SolidState::rows})};
  }
  for (int n = 0; n < creeping_scalars(setup); ++n)
    flow.state.residues[n] = {backend, setup.flow.grid.cells()};
  memory.flow = backend.held_bytes();

  FlowState<DryRun, Real> copy(backend, flow.setup);
  copy.copy(backend, flow.state);
  memory.state = backend.held_bytes() - memory.flow;

  SteadyWatch<DryRun, Real> watch(backend);
  watch.begin(setup, flow.state, 0);
  std::optional<SnapshotTaker<DryRun, Real>> snapshots;
  FaceField<Real, DryRun> initial_velocity;  // which is gone before the first of those
  if (setup.fields || setup.mean_fields || !setup.frames.empty()) {
    snapshots.emplace(backend, flow.setup);
  } else {
    initial_velocity = {backend, flow.state.velocity[Axis::x].box()};
  }
  memory.snapshots = backend.held_bytes() - memory.flow - memory.state;
  return memory;
}

}  // namespace

FlowMemory count_flow_memory(const Setup& setup, WallMotion walls) {
  return setup.precision == Precision::single_precision ? count<float>(setup, walls)
                                                        : count<double>(setup, walls);
}

}  // namespace eddyline
