// Distances by looking at every edge, to check the quick ones against.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "geometry/body.hpp"

namespace eddyline {

/// Negative inside. The winding number is the sum of the angles under which the edges are seen.
inline double plain_distance(Point at, const std::vector<Loop>& loops,
                             FillRule rule = FillRule::even_odd) {
  double least = HUGE_VAL;
  double angle = 0;
  for (const Loop& loop : loops) {
    for (std::size_t n = 0; n < loop.size(); ++n) {
      const Point a = loop[n] - at;
      const Point b = loop[(n + 1) % loop.size()] - at;
      const double share = a == b ? 0 : std::clamp(dot(a, a - b) / dot(a - b, a - b), 0.0, 1.0);
      least = std::min(least, length(a + (b - a) * share));
      angle += std::atan2(cross(a, b), dot(a, b));
    }
  }
  const long winding = std::lround(angle / (2 * std::numbers::pi));
  return (rule == FillRule::even_odd ? winding % 2 : winding) != 0 ? -least : least;
}

}  // namespace eddyline
