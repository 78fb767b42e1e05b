#include "run/check/wall_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace eddyline {

std::optional<Point> cells_at(Bounds bounds, const Grid& grid) {
  const auto [low, high] = bounds;
  Point widest;
  Point narrowest;
  bool is_wall = false;
  for (const Axis axis : {Axis::x, Axis::y}) {
    const GridAxis& line = grid[axis];
    if (!line.periodic() && (high[axis] <= line.low() || low[axis] >= line.high())) return {};
    const bool starts_at_axis = axis == Axis::y && grid.reaches_axis();
    is_wall = is_wall || (low[axis] <= line.low() && !starts_at_axis) || high[axis] >= line.high();
    const int first = line.cell_at(low[axis]);
    const int last = line.uniform() ? first : line.cell_at(high[axis]);
    narrowest[axis] = line.width(first);
    for (int cell = first; cell <= last; ++cell) {
      widest[axis] = std::max(widest[axis], line.width(cell));
      narrowest[axis] = std::min(narrowest[axis], line.width(cell));
    }
  }
  return is_wall ? narrowest : widest;
}

std::optional<Point> cells_at(const Body& body, const Grid& grid) {
  return cells_at(body.inverted ? grid.bounds() : bounds_of(body), grid);
}

double cell_across_layer(const Body& body, Point cells) {
  constexpr double slender = 8;
  const Point size = bounds_of(body).size();
  return std::max(cells.x * std::min(slender * size.y / size.x, 1.0),
                  cells.y * std::min(slender * size.x / size.y, 1.0));
}

double cell_across_layer(Side side, const Grid& grid) {
  const GridAxis& across = grid[normal_of(side)];
  return across.width(inward_of(side) > 0 ? 0 : across.cells() - 1);
}

std::string finer_grid(const Grid& grid, const Body* body, double size, double wanted) {
  if (grid.uniform()) {
    const double factor = std::ceil(size / wanted * 10 * nearly) / 10;
    return fmt::format("Use about {:.0f} x {:.0f} cells", std::ceil(grid.x.cells() * factor),
                       std::ceil(grid.y.cells() * factor));
  }
  const double finest = std::max(grid.x.smallest_width(), grid.y.smallest_width());
  const double digit = std::pow(10, std::floor(std::log10(wanted)) - 1);
  const std::string cell_size =
      fmt::format("a domain.cell_size of {:g}", std::floor(wanted / digit / nearly) * digit);
  if (body == nullptr || size * nearly <= finest) return "Use " + cell_size;
  return fmt::format("Extend domain.refine over '{}'{}", body->name,
                     finest > wanted ? " with " + cell_size : "");
}

}  // namespace eddyline
