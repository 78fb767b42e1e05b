#include "shapes/placing.hpp"

#include <cmath>
#include <utility>

namespace eddyline {

Figure placed_airfoil(const Loop& outline, Point leading_edge, double chord,
                      double angle_of_attack) {
  constexpr double quarter = 0.25;
  const Point pivot = leading_edge + Point{quarter * chord, 0};
  const Point aft = Point{std::cos(angle_of_attack), -std::sin(angle_of_attack)} * chord;
  const Point up{-aft.y, aft.x};
  Loop loop;
  loop.reserve(outline.size());
  for (const Point point : outline)
    loop.push_back(pivot + aft * (point.x - quarter) + up * point.y);
  Figure figure = figure_of({std::move(loop)});
  figure.center = pivot;
  figure.length = chord;
  return figure;
}

Figure plate(Point from, Point to, double thickness) {
  const Point along = to - from;
  const Point half = Point{-along.y, along.x} * (thickness / 2 / length(along));
  Figure figure = figure_of({Loop{from - half, to - half, to + half, from + half}});
  figure.center = (from + to) * 0.5;
  figure.length = length(along);
  return figure;
}

}  // namespace eddyline
