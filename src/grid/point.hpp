// Positions and rectangles in the scene's units.
#pragma once

#include <cmath>

#include "compute/box.hpp"

namespace eddyline {

/// A position or a vector.
struct Point {
  double x = 0;
  double y = 0;

  EDDY_KERNEL constexpr double& operator[](Axis axis) { return axis == Axis::x ? x : y; }
  EDDY_KERNEL constexpr double operator[](Axis axis) const { return axis == Axis::x ? x : y; }
  EDDY_KERNEL constexpr Point operator+(Point b) const { return {x + b.x, y + b.y}; }
  EDDY_KERNEL constexpr Point operator-(Point b) const { return {x - b.x, y - b.y}; }
  EDDY_KERNEL constexpr Point operator*(double factor) const { return {x * factor, y * factor}; }
  constexpr bool operator==(const Point&) const = default;
};

EDDY_KERNEL constexpr double dot(Point a, Point b) {
  return a.x * b.x + a.y * b.y;
}

EDDY_KERNEL constexpr double cross(Point a, Point b) {
  return a.x * b.y - a.y * b.x;
}

EDDY_KERNEL inline double length(Point a) {
  return std::sqrt(dot(a, a));
}

/// A rectangle with its sides along the axes.
struct Bounds {
  Point low;
  Point high;

  [[nodiscard]] EDDY_KERNEL constexpr Point size() const { return high - low; }
  [[nodiscard]] EDDY_KERNEL constexpr Point center() const { return (low + high) * 0.5; }
  constexpr bool operator==(const Bounds&) const = default;
};

}  // namespace eddyline
