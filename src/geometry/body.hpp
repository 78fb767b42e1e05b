// Bodies as a scene describes them.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "grid/point.hpp"

namespace eddyline {

struct Circle {
  Point center;
  double radius = 0;

  bool operator==(const Circle&) const = default;
};

struct Rectangle {
  Point center;
  Point size;

  bool operator==(const Rectangle&) const = default;
};

struct Ellipse {
  Point center;
  Point radii;

  bool operator==(const Ellipse&) const = default;
};

/// A closed outline of either winding that does not cross itself.
struct Polygon {
  std::vector<Point> points;

  bool operator==(const Polygon&) const = default;
};

using Shape = std::variant<Circle, Rectangle, Ellipse, Polygon>;

struct Body {
  std::string name;
  Shape shape;
  double angle = 0;  ///< Radians, counter-clockwise about the pivot.
  Point pivot;       ///< Moments are about it too.

  bool operator==(const Body&) const = default;
};

/// The centroid.
Point center_of(const Shape& shape);
/// The smallest bounds of the shape as drawn, before any turn.
Bounds bounds_of(const Shape& shape);
/// Where a point of the shape as drawn lies once the body is turned.
Point placed(const Body& body, Point drawn);
/// Bounds that hold the body where it stands.
Bounds bounds_of(const Body& body);

}  // namespace eddyline
