#include "setup/derived/boundary_pieces.hpp"

#include <algorithm>
#include <cmath>

namespace eddyline {
namespace {

/// The nearest edge of a cell, if only rounding parts the coordinate from it.
double snapped(double coordinate, const GridAxis& axis) {
  constexpr double rounding = 1e-7;  // of a cell
  const int cell = axis.cell_at(coordinate);
  for (const double edge : {axis.edge(cell), axis.edge(cell + 1)}) {
    if (std::abs(coordinate - edge) <= rounding * axis.width(cell)) return edge;
  }
  return coordinate;
}

}  // namespace

/// What no boundary covers of a side is wall.
bool has_wall_on(Side side, const FlowSetup& flow) {
  double length = flow.grid[other(normal_of(side))].span();
  for (const Boundary& boundary : flow.boundaries) {
    if (boundary.side == side && boundary.type != BoundaryType::wall)
      length -= boundary.to - boundary.from;
  }
  return length > flow.grid.smallest_width() / 2;
}

bool has_walls(const FlowSetup& flow) {
  return std::ranges::any_of(all_sides, [&](Side side) { return has_wall_on(side, flow); });
}

bool is_vented(const FlowSetup& setup) {
  return std::ranges::any_of(setup.boundaries, [](const Boundary& boundary) {
    return is_open(boundary.type) || boundary.type == BoundaryType::inflow;
  });
}

bool has_own_name(const Boundary& boundary) {
  return boundary.name != name_of(boundary.side);
}

std::vector<std::string> scalar_places(const FlowSetup& setup) {
  std::vector<std::string> names;
  names.reserve(all_sides.size() + setup.boundaries.size() + setup.bodies.size());
  for (const Side side : all_sides) names.emplace_back(name_of(side));
  for (const Boundary& boundary : setup.boundaries) {
    if (has_own_name(boundary)) names.push_back(boundary.name);
  }
  for (const Body& body : setup.bodies) names.push_back(body.name);
  return names;
}

int place_of_stretch(const FlowSetup& setup, int boundary) {
  const auto first = setup.boundaries.begin();
  return static_cast<int>(std::ssize(all_sides) +
                          std::count_if(first, first + boundary, has_own_name));
}

int place_of_body(const FlowSetup& setup, int body) {
  return place_of_stretch(setup, static_cast<int>(setup.boundaries.size())) + body;
}

std::vector<SideStretch> side_stretches(const FlowSetup& flow) {
  std::vector<SideStretch> stretches;
  for (const Boundary& boundary : flow.boundaries) {
    if (boundary.is_wall_at_rest()) continue;
    stretches.push_back({boundary.side, boundary.from, boundary.to,
                         boundary.type == BoundaryType::slip ? Grip::slip : Grip::none});
  }
  return stretches;
}

Point point_on(Side side, const Grid& grid, double along) {
  const Axis normal = normal_of(side);
  Point at{along, along};
  at[normal] = inward_of(side) > 0 ? grid[normal].low() : grid[normal].high();
  return at;
}

std::vector<BoundaryPiece> pieces_of(const Boundary& boundary, const Grid& grid) {
  const GridAxis& axis = grid[other(normal_of(boundary.side))];
  const double from = snapped(boundary.from, axis);
  const double to = snapped(boundary.to, axis);
  std::vector<BoundaryPiece> pieces;
  for (int cell = std::max(axis.cell_at(from) - 1, 0); cell < axis.cells(); ++cell) {
    const double low = std::max(from, axis.edge(cell));
    const double high = std::min(to, axis.edge(cell + 1));
    if (low >= to) break;
    if (high <= low) continue;
    pieces.push_back({.face = {cell, static_cast<int>(boundary.side)},
                      .type = boundary.type,
                      .from = low,
                      .to = high,
                      .share = (high - low) / (axis.edge(cell + 1) - axis.edge(cell))});
  }
  return pieces;
}

}  // namespace eddyline
