#include "flow/sites.hpp"

#include <algorithm>
#include <cmath>

namespace eddyline {
namespace {

/// A point this many cells deep in a body was meant to be on its wall.
constexpr double on_wall_depth = 0.25;

Point brought_inside(Point point, const Grid& grid) {
  for (const Axis axis : {Axis::x, Axis::y}) {
    const GridAxis& line = grid[axis];
    if (line.periodic())
      point[axis] -= line.span() * std::floor((point[axis] - line.low()) / line.span());
  }
  return point;
}

Reading reading_at(Point point, const Grid& grid, double velocity_weight, double weight) {
  return {point, {grid.x.cell_at(point.x), grid.y.cell_at(point.y)}, velocity_weight, weight};
}

Point normal_at(Point point, const SolidsView& solids, double h) {
  const auto slope = [&](Point step) {
    return solids.nearest(point + step, 2 * h).distance -
           solids.nearest(point - step, 2 * h).distance;
  };
  const Point gradient{slope({h * 1e-3, 0}), slope({0, h * 1e-3})};
  return length(gradient) > 0 ? gradient * (1 / length(gradient)) : Point{};
}

}  // namespace

Site site_at(Point point, const Grid& grid, const SolidsView& solids) {
  point = brought_inside(point, grid);
  const Site plain{reading_at(point, grid, 1, 1)};
  const double h = std::max(grid.x.width(plain[0].cell.i), grid.y.width(plain[0].cell.j));
  const double distance = solids.nearest(point, h).distance;
  if (distance >= h) return plain;
  if (distance < -on_wall_depth * h) return {};

  const Point normal = normal_at(point, solids, h);
  const double s = std::max(distance, 0.0) / h;
  const std::array velocity_weights{s * (2 - s), s * (s - 1) / 2, 0.0};
  const std::array weights{(s - 2) * (s - 3) / 2, -(s - 1) * (s - 3), (s - 1) * (s - 2) / 2};
  Site site;
  for (int n = 0; n < 3; ++n) {
    const Point out = brought_inside(point + normal * ((n + 1) * h - distance), grid);
    const auto [low, high] = grid.bounds();
    const bool in_domain = out.x >= low.x && out.x <= high.x && out.y >= low.y && out.y <= high.y;
    if (!in_domain || solids.nearest(out, h).distance < h / 2)
      return plain;  // the gap is too narrow
    site[n] = reading_at(out, grid, velocity_weights[n], weights[n]);
  }
  return site;
}

}  // namespace eddyline
