#include "setup/derived/inlets.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/moving/placement.hpp"
#include "geometry/solid/solids.hpp"
#include "setup/derived/boundary_pieces.hpp"

namespace eddyline {
namespace {

bool is_on_axis(Side side, double along, const Grid& grid) {
  return grid.reaches_axis() && point_on(side, grid, along).y == 0;
}

/// What goes on around the corner at this place on a side. Anywhere else it is a wall.
BoundaryType type_beside(Side side, double along, const FlowSetup& flow) {
  const Point at = point_on(side, flow.grid, along);
  const auto next = std::ranges::find_if(flow.boundaries, [&](const Boundary& one) {
    return normal_of(one.side) != normal_of(side) &&
           (point_on(one.side, flow.grid, one.from) == at ||
            point_on(one.side, flow.grid, one.to) == at);
  });
  return next != flow.boundaries.end() ? next->type : BoundaryType::wall;
}

}  // namespace

std::vector<ValueRange> openings_of(const Boundary& boundary, const FlowSetup& flow) {
  if (flow.bodies.empty()) return {{boundary.from, boundary.to}};
  constexpr int looks = 4096;
  constexpr int halvings = 40;
  const Grid& grid = flow.grid;
  const Solids solids(bodies_up_to(WallMotion::sliding, flow.bodies), grid);
  const double cell = grid.smallest_width();
  const auto is_open_at = [&](double along) {
    Point at = point_on(boundary.side, grid, along);
    // A body that ends on the side covers it.
    at[normal_of(boundary.side)] += inward_of(boundary.side) * 1e-6 * cell;
    return solids.view().nearest(at, cell).distance > 0;
  };
  const auto look = [&](int n) { return std::lerp(boundary.from, boundary.to, (n + 0.5) / looks); };
  std::vector<ValueRange> openings;
  if (is_open_at(look(0))) openings.push_back({boundary.from, boundary.to});
  bool was_open = !openings.empty();
  for (int n = 1; n < looks; ++n) {
    if (is_open_at(look(n)) == was_open) continue;
    ValueRange edge{look(n - 1), look(n)};
    for (int halving = 0; halving < halvings; ++halving) {
      const double middle = (edge.low + edge.high) / 2;
      (is_open_at(middle) == was_open ? edge.low : edge.high) = middle;
    }
    if (was_open) {
      openings.back().high = edge.low;
    } else {
      openings.push_back({edge.high, boundary.to});
    }
    was_open = !was_open;
  }
  return openings;
}

bool is_free_end(Side side, double along, const FlowSetup& flow) {
  const BoundaryType next = type_beside(side, along, flow);
  return is_on_axis(side, along, flow.grid) || next == BoundaryType::slip ||
         next == BoundaryType::periodic;
}

bool is_whole_side(const Boundary& boundary, const Grid& grid) {
  const GridAxis& along = grid[other(normal_of(boundary.side))];
  return boundary.from <= along.low() && boundary.to >= along.high();
}

bool is_inlet(const Boundary& boundary, const FlowSetup& flow) {
  if (boundary.type != BoundaryType::inflow) return false;
  if (!is_whole_side(boundary, flow.grid)) return true;
  const auto is_closed = [&](double end) {
    return is_on_axis(boundary.side, end, flow.grid) ||
           type_beside(boundary.side, end, flow) == BoundaryType::wall;
  };
  const std::vector<ValueRange> openings = openings_of(boundary, flow);
  return !openings.empty() && is_closed(openings.front().low) && is_closed(openings.back().high);
}

InletSize size_of_inlet(const Boundary& boundary, const FlowSetup& flow) {
  InletSize size;
  for (const auto [low, high] : openings_of(boundary, flow)) {
    // A slot, a pipe and an annulus all have twice the span that the plane shows of them.
    const double diameter = 2 * (high - low);
    if (diameter <= size.hydraulic_diameter) continue;
    size = {is_on_axis(boundary.side, low, flow.grid) ? diameter : high - low, diameter};
  }
  return size;
}

}  // namespace eddyline
