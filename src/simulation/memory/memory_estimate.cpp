#include "simulation/memory/memory_estimate.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <tuple>

#include "elliptic/coarse/direct.hpp"
#include "flow/scalars/scalar_layout.hpp"
#include "geometry/moving/placement.hpp"
#include "markers/markers.hpp"
#include "setup/controls.hpp"
#include "setup/derived/setup_sequence.hpp"
#include "simulation/memory/flow_memory.hpp"
#include "simulation/memory/thin_wall_forecast.hpp"
#include "simulation/snapshots/flow_average.hpp"

namespace eddyline {
namespace {

/// Below its tiles, the multigrid has aggregates, a direct solver or neither. Only a cut grid tells
/// their sizes, so those for a cell of the level that they start from are as measured.
struct CoarseSolver {
  CoarseSolver(const Setup& setup, WallMotion walls) {
    if (walls == WallMotion::moving) return;
    const Grid& grid = setup.flow.grid;
    const double value_bytes =
        setup.precision == Precision::single_precision ? sizeof(float) : sizeof(double);
    const std::vector<LevelPlan> levels = plan_levels(grid);
    const auto cells_of = [&](int level) {
      return static_cast<double>(levels[level].shape.extent.count());
    };
    int small = 0;
    while (cells_of(small) > most_direct_cells(small)) ++small;
    if (const auto level =
            level_that_will_hide_walls(grid, Solids(setup.flow.bodies, grid), small)) {
      const double inverse = std::min(cells_of(0), 5e5);  // entries, on its last level
      held = (22 + 3 * value_bytes) * cells_of(*level - 1) + inverse * value_bytes;
      planning = 36 * cells_of(*level - 1) + inverse * sizeof(double);
    } else if (walls == WallMotion::at_rest) {
      const double entries = 9 * cells_of(small) * std::log2(cells_of(small));
      held = entries * value_bytes;
      planning = entries * (sizeof(double) + value_bytes / 2);
    }
  }

  double held = 0;
  double planning = 0;
};

bool glides(const Event& event) {
  const auto* drag = std::get_if<Drag>(&event.action);
  return drag != nullptr && drag->until > event.time;
}

/// Only the first set-up has the events, which tell whether there is a brush with dye.
std::size_t most_marker_bytes(Setup first, const SetupSequence& setups) {
  const auto sizes = [](const Setup& setup) {
    return std::tuple(setup.flow.grid.extent(), setup.dye.refinement, setup.dye.sources.empty());
  };
  std::size_t bytes = estimate_marker_memory(first);
  for (const Setup* later : setups.setups) {
    if (sizes(*later) == sizes(first)) continue;
    first.flow.grid = later->flow.grid;
    first.dye = later->dye;
    bytes = std::max(bytes, estimate_marker_memory(first));
  }
  return bytes;
}

}  // namespace

MemoryEstimate estimate_memory(const Setup& setup) {
  // A change builds a flow beside the present one, and perhaps beside the one that last stepped.
  // One of controls only copies the state.
  constexpr std::size_t flows_at_once = 3;
  const SetupSequence setups(setup);
  std::vector<std::size_t> flows;
  MemoryEstimate estimate;
  std::size_t state = 0;
  const auto add = [&](const Setup& one, WallMotion walls) {
    const FlowMemory memory = count_flow_memory(one, walls);
    const CoarseSolver coarse(one, walls);
    flows.push_back(memory.flow + static_cast<std::size_t>(coarse.held));
    state = std::max(state, memory.state);
    // As it was before a step, and as that changes it.
    estimate.host = std::max(estimate.host, 2 * coupling_bytes(one.flow));
    estimate.planning = std::max(estimate.planning, static_cast<std::size_t>(coarse.planning));
    estimate.snapshots =
        std::max(estimate.snapshots, memory.snapshots + estimate_average_memory(one));
  };
  const bool drags = std::ranges::any_of(setup.events, glides);
  bool steers = false;
  FlowSetup built;
  for (const Setup* one : setups.setups) {
    if (const auto changes = flows.empty() ? std::nullopt : copy_controls(one->flow, built)) {
      steers = steers || changes->any();
      continue;
    }
    if (drags && one->flow.grid != built.grid) add(*one, WallMotion::moving);
    add(*one, wall_motion_of(one->flow.bodies));
    built = one->flow;
  }
  std::ranges::sort(flows, std::greater{});
  flows.resize(flows_at_once);
  estimate.back_end = std::accumulate(flows.begin(), flows.end(), estimate.snapshots) +
                      most_marker_bytes(setup, setups) + (steers ? state : 0);
  return estimate;
}

int creeping_scalars(const Setup& setup) {
  if (setup.precision != Precision::single_precision) return 0;
  const FlowSetup& flow = setup.flow;
  return static_cast<int>(std::ranges::count_if(flow.scalars, [&](const Scalar& scalar) {
    return is_creeping(scalar, flow, flow.time.end, 0);
  }));
}

std::size_t coupling_bytes(const FlowSetup& setup) {
  std::size_t coordinates = 0;
  for (const Body& body : setup.bodies) {
    for (const std::optional<Spring>& spring : body.movement.springs) coordinates += spring ? 1 : 0;
  }
  return coordinates * coordinates * sizeof(double);
}

}  // namespace eddyline
