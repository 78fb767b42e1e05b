// Bodies as a scene describes them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "expression/modes.hpp"
#include "geometry/movement.hpp"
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

/// A closed outline. The last point is not the first again.
using Loop = std::vector<Point>;

/// What is solid: where a ray crosses the loops an odd number of times, or where they wind around.
enum class FillRule : std::uint8_t { even_odd, nonzero };

/// Any traced shape. Its loops may have either winding, lie inside one another, touch and cross.
struct Figure {
  /// Shared, so that copies, repeats and moves are cheap. Never null.
  std::shared_ptr<const std::vector<Loop>> loops;
  Point shift;  ///< Added to every point.
  FillRule rule = FillRule::even_odd;
  std::optional<Point> center;   ///< Before the shift; the centroid if not given.
  std::optional<double> length;  ///< The reference length; the height if not given.

  /// Compares the loops themselves.
  bool operator==(const Figure& other) const;
};

struct Part;

/// The union of its parts.
struct Group {
  std::vector<Part> parts;

  bool operator==(const Group& other) const;
};

using Shape = std::variant<Circle, Rectangle, Ellipse, Polygon, Figure, Group>;

struct Part {
  Shape shape;
  double angle = 0;  ///< Radians, counter-clockwise about the pivot.
  Point pivot;

  bool operator==(const Part&) const = default;
};

/// A part of the velocity that a wall has of its own, as a jet or a belt does. Its x and y are
/// those of the body as drawn.
struct SurfaceMode : ExpressionMode {
  bool is_normal = false;  ///< Into the fluid; or else along the wall, counter-clockwise.

  bool operator==(const SurfaceMode&) const = default;
};

struct Body {
  std::string name;
  Shape shape;
  double angle = 0;       ///< Radians, counter-clockwise about the pivot.
  Point pivot;            ///< Moments are about it too.
  bool inverted = false;  ///< The fluid is inside the shape, and all else is solid.
  Movement movement;      ///< From where it is drawn.
  std::vector<SurfaceMode> surface;
  Expression swirl;      ///< Of x, y and t: its wall's velocity around the axis of revolution.
  double roughness = 0;  ///< The height of equivalent sand grains, for a turbulence model.

  bool operator==(const Body&) const = default;
};

Figure figure_of(std::vector<Loop> loops, FillRule rule = FillRule::even_odd);

/// Negative if the loop runs clockwise.
double enclosed_area(const Loop& loop);

/// The centroid, or a figure's own centre. For a group, the mean of its parts' centres by area.
Point center_of(const Shape& shape);
/// A group's is the sum of its parts', overlaps and all.
double area_of(const Shape& shape);
/// The smallest bounds of the shape as drawn, before the body's turn.
Bounds bounds_of(const Shape& shape);
/// A figure's own length, or else the height as drawn. A group has the length that all its parts
/// share if they are figures that give one, as the blades of a cascade do.
double reference_length(const Shape& shape);
Shape shifted(Shape shape, Point by);

/// Where a point of the shape as drawn lies once the body is turned.
Point placed(const Body& body, Point drawn);
/// Bounds that hold the body's outline where it stands.
Bounds bounds_of(const Body& body);
/// The smallest such.
Bounds tight_bounds_of(const Body& body);

inline bool have_surfaces(const std::vector<Body>& bodies) {
  return std::ranges::any_of(bodies, [](const Body& body) { return !body.surface.empty(); });
}

}  // namespace eddyline
