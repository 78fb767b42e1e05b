#include "flow/diagnostics/sites.hpp"

#include <algorithm>

#include "geometry/periodic.hpp"

namespace eddyline {
namespace {

/// A point this many cells deep in a body was meant to be on its wall.
constexpr double on_wall_depth = 0.25;

Reading reading_at(Point point, const Grid& grid, double velocity_weight, double weight) {
  return {point, {grid.x.cell_at(point.x), grid.y.cell_at(point.y)}, velocity_weight, weight};
}

/// The slope is taken over `step`, and walls are looked for within `reach`.
Point normal_at(Point point, const MoversView& solids, double step, double reach) {
  const auto slope = [&](Point aside) {
    return solids.within(point + aside, reach).distance -
           solids.within(point - aside, reach).distance;
  };
  const Point gradient{slope({step, 0}), slope({0, step})};
  return length(gradient) > 0 ? gradient * (1 / length(gradient)) : Point{};
}

}  // namespace

Site site_at(Point point, const Grid& grid, const MoversView& solids,
             const std::vector<Body>& bodies) {
  point = brought_inside(point, grid);
  const Site plain{{reading_at(point, grid, 1, 1)}};
  const Point cell{grid.x.width(plain.readings[0].cell.i), grid.y.width(plain.readings[0].cell.j)};
  const auto [shorter, longer] = std::minmax(cell.x, cell.y);
  const NearestBody nearest = solids.within(point, longer);
  const double distance = nearest.distance;
  if (distance >= longer) return plain;

  const Point normal = normal_at(point, solids, 1e-3 * shorter, 2 * longer);
  // The size of a cell along the normal.
  const double h = std::clamp(length({normal.x * cell.x, normal.y * cell.y}), shorter, longer);
  if (distance >= h) return plain;
  if (distance < -on_wall_depth * h)
    return {.readings = {reading_at(point, grid, 0, 0)},
            .wall_velocity = solids.velocity_of(nearest.body, point)};

  const double s = std::max(distance, 0.0) / h;
  const std::array velocity_weights{s * (2 - s), s * (s - 1) / 2, 0.0};
  const std::array weights{(s - 2) * (s - 3) / 2, -(s - 1) * (s - 3), (s - 1) * (s - 2) / 2};
  const Point wall = point - normal * distance;
  const double wall_weight = (s - 1) * (s - 2) / 2;
  Site site{.wall_velocity = solids.velocity_of(nearest.body, wall) * wall_weight};
  if (nearest.body >= 0 && !bodies[nearest.body].surface.empty())
    site.on_wall = reading_at(brought_inside(wall, grid), grid, wall_weight, 0);
  for (int n = 0; n < 3; ++n) {
    const Point out = brought_inside(point + normal * ((n + 1) * h - distance), grid);
    const auto [low, high] = grid.bounds();
    const bool in_domain = out.x >= low.x && out.x <= high.x && out.y >= low.y && out.y <= high.y;
    if (!in_domain || solids.within(out, h).distance < h / 2)
      return plain;  // the gap is too narrow
    site.readings[n] = reading_at(out, grid, velocity_weights[n], weights[n]);
  }
  return site;
}

}  // namespace eddyline
