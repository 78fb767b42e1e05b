// Arithmetic on bounds.
#pragma once

#include <limits>

#include "grid/point.hpp"

namespace eddyline {

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

/// Holds no point, so its hull with any bounds is those.
inline constexpr Bounds no_bounds{{unbounded, unbounded}, {-unbounded, -unbounded}};

EDDY_KERNEL constexpr Bounds hull(Bounds a, Bounds b) {
  return {{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y)},
          {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y)}};
}

EDDY_KERNEL constexpr Bounds hull(Bounds bounds, Point point) {
  return hull(bounds, Bounds{point, point});
}

EDDY_KERNEL constexpr Bounds around(Point center, Point radii) {
  return {center - radii, center + radii};
}

EDDY_KERNEL constexpr Bounds grown(Bounds bounds, double margin) {
  return {bounds.low - Point{margin, margin}, bounds.high + Point{margin, margin}};
}

/// Whether they overlap or touch.
EDDY_KERNEL constexpr bool meet(Bounds a, Bounds b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

/// Zero within them.
EDDY_KERNEL constexpr double squared_distance(Bounds bounds, Point at) {
  return square(greater(greater(bounds.low.x - at.x, at.x - bounds.high.x), 0.0)) +
         square(greater(greater(bounds.low.y - at.y, at.y - bounds.high.y), 0.0));
}

}  // namespace eddyline
