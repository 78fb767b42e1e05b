// Points and coordinate systems in three dimensions.
#pragma once

#include <cmath>
#include <compare>

namespace eddyline::cad {

struct Point3 {
  double x = 0;
  double y = 0;
  double z = 0;

  constexpr Point3 operator+(Point3 b) const { return {x + b.x, y + b.y, z + b.z}; }
  constexpr Point3 operator-(Point3 b) const { return {x - b.x, y - b.y, z - b.z}; }
  constexpr Point3 operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
  constexpr auto operator<=>(const Point3&) const = default;
};

constexpr double dot(Point3 a, Point3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

constexpr Point3 cross(Point3 a, Point3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline double length(Point3 a) {
  return std::sqrt(dot(a, a));
}

inline Point3 unit(Point3 a) {
  return a * (1 / length(a));
}

/// An affine map, as the images of the axes and of the origin.
struct Frame {
  Point3 x{1, 0, 0};
  Point3 y{0, 1, 0};
  Point3 z{0, 0, 1};
  Point3 origin;

  [[nodiscard]] constexpr Point3 vector(Point3 a) const { return x * a.x + y * a.y + z * a.z; }
  constexpr Point3 operator()(Point3 a) const { return origin + vector(a); }
  /// First `inner`, then this.
  constexpr Frame operator*(const Frame& inner) const {
    return {vector(inner.x), vector(inner.y), vector(inner.z), (*this)(inner.origin)};
  }
};

}  // namespace eddyline::cad
