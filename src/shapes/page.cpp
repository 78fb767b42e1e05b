#include "shapes/page.hpp"

#include <cmath>
#include <utility>

namespace eddyline {

Shape fitted(const Page& page, Bounds bounds) {
  Group group;
  for (const Part& part : page.shapes.parts) {
    const auto& figure = std::get<Figure>(part.shape);
    std::vector<Loop> loops = *figure.loops;
    for (Loop& loop : loops) {
      for (Point& point : loop) {
        // std::lerp is exact at both ends, so the page's edges land on the bounds.
        point = {std::lerp(bounds.low.x, bounds.high.x, point.x / page.size.x),
                 std::lerp(bounds.low.y, bounds.high.y, point.y / page.size.y)};
      }
    }
    group.parts.push_back({figure_of(std::move(loops), figure.rule)});
  }
  if (group.parts.size() == 1) return group.parts.front().shape;
  return group;
}

}  // namespace eddyline
