#include "simulation/steady/coarse_grids.hpp"

#include <algorithm>
#include <optional>

#include "flow/scalars/scalar_layout.hpp"
#include "flow/transfer/disturbance.hpp"
#include "simulation/steady/resampling.hpp"

namespace eddyline {
namespace {

/// A grid with fewer cells, in all or along a side, has another flow altogether.
constexpr int fewest_cells = 1000;
constexpr int fewest_along_a_side = 16;

/// Whether the steady state holds nothing of the start: no amount that is conserved, and no choice
/// among patterns. Only then may it come from another grid.
bool forgets_its_start(const FlowSetup& flow, double speed) {
  const bool has_friction = flow.forcing.linear_damping > 0 || !flow.bodies.empty() ||
                            std::ranges::any_of(flow.boundaries, is_no_slip, &Boundary::type);
  const auto is_held = [&](const Scalar& scalar) {
    if (scalar.is_eddy_viscosity) return true;
    // An insulated body may seal some fluid in.
    const auto holds = [&](const Body& body) {
      return scalar.bodies.contains(body.name) && scalar.bodies.at(body.name).fixed;
    };
    return scalar.diffusivity > 0 && has_fixed_values(scalar) &&
           std::ranges::all_of(flow.bodies, holds);
  };
  const std::optional<Disturbance> disturbance = disturbance_of_symmetry(flow, speed);
  return has_friction && std::ranges::all_of(flow.scalars, is_held) && !flow.initial.from.flow &&
         !(disturbance && disturbance->noise);
}

bool resolves(const Grid& grid, const FlowSetup& flow, double fewest_along_a_body) {
  return grid.extent().count() >= fewest_cells &&
         std::ranges::all_of(flow.bodies, [&](const Body& body) {
           const Bounds bounds = bounds_of(body);
           const auto cells = [&](Axis axis) {
             return bounds.size()[axis] /
                    grid[axis].width(grid[axis].cell_at(bounds.center()[axis]));
           };
           return std::max(cells(Axis::x), cells(Axis::y)) >= fewest_along_a_body;
         });
}

}  // namespace

std::vector<Grid> coarse_grids(const Setup& setup, double fewest_along_a_body) {
  const FlowSetup& flow = setup.flow;
  std::vector<Grid> grids;
  if (!forgets_its_start(flow, setup.reference.velocity.value_or(0))) return grids;
  for (Grid grid = coarsened(flow.grid, fewest_along_a_side);
       resolves(grid, flow, fewest_along_a_body); grid = coarsened(grid, fewest_along_a_side))
    grids.insert(grids.begin(), grid);
  return grids;
}

Setup on_grid(Setup setup, const Grid& grid) {
  setup.flow.grid = grid;
  setup.flow.time.step.reset();
  setup.flow.time.steady_tolerance.reset();
  setup.flow.probes.clear();
  return setup;
}

}  // namespace eddyline
