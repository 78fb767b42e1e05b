#include "viewer/canvas/grid_scales.hpp"

#include <algorithm>

#include "setup/derived/focus.hpp"

namespace eddyline {

Bounds fine_box(const Grid& grid) {
  constexpr double rounding = 1e-6;
  return fine_region(grid, 1 + rounding);
}

Bounds shown_domain(const Grid& grid) {
  return grid.with_both_halves(grid.bounds());
}

Bounds main_part(const Grid& grid) {
  constexpr double far_larger = 3;
  const Bounds domain = shown_domain(grid);
  const Bounds box = grid.with_both_halves(fine_box(grid));
  const Point size = box.size();
  if (domain.size().x < far_larger * size.x && domain.size().y < far_larger * size.y) return domain;
  const Point margin = Point{1, 1} * (std::min(size.x, size.y) / 4);
  return {nearest_within(domain, box.low - margin), nearest_within(domain, box.high + margin)};
}

double cell_size_at(const Grid& grid, Point at) {
  const double width = grid.x.width(grid.x.cell_at(at.x));
  const double height = grid.y.width(grid.y.cell_at(at.y));
  return std::max(std::min(width, height), std::max(width, height) / 2);
}

double largest_width(const Grid& grid) {
  // Cells grow towards the sides.
  return std::max({grid.x.width(0), grid.x.width(grid.x.cells() - 1), grid.y.width(0),
                   grid.y.width(grid.y.cells() - 1)});
}

Point nearest_within(Bounds bounds, Point at) {
  return {std::clamp(at.x, bounds.low.x, bounds.high.x),
          std::clamp(at.y, bounds.low.y, bounds.high.y)};
}

}  // namespace eddyline
