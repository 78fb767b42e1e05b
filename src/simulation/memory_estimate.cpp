// How much of its back end's memory a simulation will take, counted without building it.
#include <algorithm>
#include <functional>
#include <numeric>
#include <tuple>

#include "elliptic/level.hpp"
#include "flow/clock.hpp"
#include "flow/scalar_layout.hpp"
#include "geometry/footprint.hpp"
#include "geometry/moving.hpp"
#include "simulation/flow_average.hpp"
#include "simulation/itinerary.hpp"
#include "simulation/markers.hpp"
#include "simulation/simulation.hpp"

namespace eddyline {
namespace {

std::size_t count_flow_values(const FlowSetup& setup) {
  // How many values each part keeps for a cell.
  constexpr int flow = 9;   // velocity, its prediction and its rate; two pressures; perhaps a spare
  constexpr int level = 5;  // two conductances, the right side, and two iterates
  constexpr int borrowed = 3;  // of those, by the finest level
  constexpr int geometry = 9;  // in the window around the bodies, as are the next three
  constexpr int sliding = 3;
  constexpr int roaming = 6;
  constexpr int scalar_walls = 9;
  constexpr int before_step = 4;  // with bodies that the flow moves

  const Grid& grid = setup.grid;
  const auto is_mounted = [](const Body& body) { return body.movement.is_mounted(); };
  int per_cell =
      flow - borrowed + (std::ranges::any_of(setup.bodies, is_mounted) ? before_step : 0);
  for (const Axis axis : {Axis::x, Axis::y}) {
    if (setup.forcing.acceleration[axis].depends_on(Variable::y)) ++per_cell;
  }
  std::int64_t values = per_cell * grid.extent().count();
  for (const LevelPlan& plan : plan_levels(grid)) values += level * plan.shape.extent.count();
  const WallMotion walls = wall_motion_of(setup.bodies);
  const Box window = walls == WallMotion::roaming
                         ? grid.corners()
                         : geometry_window(grid, Solids(setup.bodies, grid));
  const int near_bodies = geometry + (walls != WallMotion::at_rest ? sliding : 0) +
                          (walls == WallMotion::roaming ? roaming : 0);
  return values +
         (near_bodies + scalar_walls * std::ssize(setup.scalars)) * window.extent().count();
}

/// Of one Helmholtz problem.
std::size_t count_implicit_values(const Grid& grid) {
  constexpr int conjugate = 3;  // a search direction, and the last correction with its image
  constexpr int level = 7;      // as for the pressure, and a sink and a mass
  std::int64_t values = conjugate * grid.extent().count();
  for (const LevelPlan& plan : plan_levels(grid)) values += level * plan.shape.extent.count();
  return values;
}

std::size_t count_scalar_values(const Setup& setup) {
  constexpr std::size_t scratch = 2;
  const FlowSetup& flow = setup.flow;
  if (flow.scalars.empty()) return 0;
  const std::size_t cells = flow.grid.extent().count();
  const double rate = setup.reference.velocity.value_or(0) / flow.grid.smallest_width();
  const double dt = flow.time.step.value_or(
      std::min(Clock(flow).cruising_step(rate), (most_growth - 1) * flow.time.end));
  std::size_t values = scratch * cells;
  PerAxis<bool> lifts;
  for (const Scalar& scalar : flow.scalars) {
    values += (scalar.source.depends_on(Variable::y) ? 2 : 1) * cells;
    if (plan_scalar_steps(scalar, flow, dt / 2, rate).implicit)
      values += count_implicit_values(flow.grid) + 3 * cells;
    lifts = {lifts.x || scalar.buoyancy.x != 0, lifts.y || scalar.buoyancy.y != 0};
  }
  return values + (lifts.x ? cells : 0) + (lifts.y ? cells : 0);
}

std::size_t count_viscous_values(const Setup& setup) {
  const bool implicit = expects_implicit_steps(setup.flow, setup.reference.velocity.value_or(0));
  return implicit ? 2 * count_implicit_values(setup.flow.grid) : 0;
}

std::size_t count_other_values(const Setup& setup) {
  constexpr int face_copy = 2;  // while starting, or to watch for a steady state
  constexpr int snapshot = 5;
  const bool takes_snapshots = setup.fields || setup.mean_fields || !setup.frames.empty();
  const auto scalars = static_cast<int>(setup.flow.scalars.size());
  const int per_cell = (takes_snapshots ? snapshot + scalars : face_copy) +
                       (setup.flow.time.steady_tolerance ? face_copy + scalars : 0);
  return per_cell * setup.flow.grid.extent().count();
}

/// Only the first set-up has the events, which tell whether there is a brush with dye.
std::size_t most_marker_bytes(Setup first, const Itinerary& itinerary) {
  const auto sizes = [](const Setup& setup) {
    return std::tuple(setup.flow.grid.extent(), setup.dye.refinement, setup.dye.sources.empty());
  };
  std::size_t bytes = estimate_marker_memory(first);
  for (const Setup* later : itinerary.setups) {
    if (sizes(*later) == sizes(first)) continue;
    first.flow.grid = later->flow.grid;
    first.dye = later->dye;
    bytes = std::max(bytes, estimate_marker_memory(first));
  }
  return bytes;
}

}  // namespace

std::size_t estimate_memory(const Setup& setup) {
  // A change builds a flow beside the present one, and perhaps beside the one that last stepped.
  constexpr std::size_t flows_at_once = 3;
  const Itinerary itinerary(setup);
  std::vector<std::size_t> flows;
  std::size_t beside = 0;
  std::size_t average_bytes = 0;
  for (const Setup* one : itinerary.setups) {
    flows.push_back(count_flow_values(one->flow) + count_viscous_values(*one) +
                    count_scalar_values(*one));
    beside = std::max(beside, count_other_values(*one));
    average_bytes = std::max(average_bytes, estimate_average_memory(*one));
  }
  std::ranges::sort(flows, std::greater{});
  flows.resize(flows_at_once);
  const std::size_t values = std::accumulate(flows.begin(), flows.end(), beside);
  return values *
             (setup.precision == Precision::single_precision ? sizeof(float) : sizeof(double)) +
         most_marker_bytes(setup, itinerary) + average_bytes;
}

}  // namespace eddyline
