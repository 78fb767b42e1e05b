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
};

struct Rectangle {
  Point center;
  Point size;
};

struct Ellipse {
  Point center;
  Point radii;
};

/// A closed outline of either winding that does not cross itself.
struct Polygon {
  std::vector<Point> points;
};

using Shape = std::variant<Circle, Rectangle, Ellipse, Polygon>;

struct Body {
  std::string name;
  Shape shape;
  double angle = 0;  ///< Radians, counter-clockwise about the pivot.
  Point pivot;       ///< Moments are about it too.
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
