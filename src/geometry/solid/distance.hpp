// Signed distances to shapes that are centred on the origin: negative inside, and exact.
#pragma once

#include <cmath>

#include "grid/point.hpp"

namespace eddyline {

EDDY_KERNEL inline double distance_to_rectangle(Point at, Point half_size) {
  const Point beyond{std::abs(at.x) - half_size.x, std::abs(at.y) - half_size.y};
  return length({greater(beyond.x, 0.0), greater(beyond.y, 0.0)}) +
         lesser(greater(beyond.x, beyond.y), 0.0);
}

/// It has the sign of the distance, and is no larger.
EDDY_KERNEL inline double least_distance_to_ellipse(Point at, Point radii) {
  return (length({at.x * radii.y, at.y * radii.x}) - radii.x * radii.y) / greater(radii.x, radii.y);
}

/// With the radii a ≥ b, the nearest point to (x, y) is (a·X, b·Y) for X = a·x/(s + a² − b²) and
/// Y = b·y/s, at the s > 0 that makes |(X, Y)| = 1. The inverse of that length is concave in s and
/// nearly straight, so Newton's method rises to it in a few steps at any aspect (Moré and Sorensen,
/// 1983).
EDDY_KERNEL inline double distance_to_ellipse(Point at, Point radii) {
  constexpr int most_steps = 50;  // only at the centre of curvature of an end
  constexpr double tolerance = 1e-12;
  const bool is_wide = radii.x >= radii.y;
  const Point r = is_wide ? radii : Point{radii.y, radii.x};
  // A point on the long axis has two nearest ones.
  const Point p{std::abs(is_wide ? at.x : at.y),
                greater(std::abs(is_wide ? at.y : at.x), 1e-3 * tolerance * r.y)};
  const Point scaled{r.x * p.x, r.y * p.y};
  const double focal = (r.x - r.y) * (r.x + r.y);
  double s = greater(scaled.y, length(scaled) - focal);
  Point unit;
  double size = 1;
  for (int step = 0; step < most_steps; ++step) {
    const Point inverse{1 / (s + focal), 1 / s};
    unit = {scaled.x * inverse.x, scaled.y * inverse.y};
    size = length(unit);
    if (size < 1 + tolerance) break;
    s += (size - 1) * square(size) / (square(unit.x) * inverse.x + square(unit.y) * inverse.y);
  }
  const double distance = length(p - Point{r.x * unit.x, r.y * unit.y} * (1 / size));
  return square(p.x * r.y) + square(p.y * r.x) < square(r.x * r.y) ? -distance : distance;
}

}  // namespace eddyline
