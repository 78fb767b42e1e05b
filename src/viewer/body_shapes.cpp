#include "viewer/body_shapes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geometry/solids.hpp"

namespace eddyline {
namespace {

struct Outline {
  std::vector<Point> operator()(const Circle& shape) const {
    return (*this)(Ellipse{shape.center, {shape.radius, shape.radius}});
  }
  std::vector<Point> operator()(const Ellipse& shape) const {
    constexpr int sides = 128;
    std::vector<Point> points(sides);
    for (int n = 0; n < sides; ++n) {
      const double angle = 2 * std::numbers::pi * n / sides;
      points[n] =
          shape.center + Point{shape.radii.x * std::cos(angle), shape.radii.y * std::sin(angle)};
    }
    return points;
  }
  std::vector<Point> operator()(const Rectangle& shape) const {
    const auto [low, high] = bounds_of(Shape(shape));
    return {low, {high.x, low.y}, high, {low.x, high.y}};
  }
  std::vector<Point> operator()(const Polygon& shape) const { return shape.points; }
  std::vector<Point> operator()(const auto& shape) const {
    const Bounds bounds = bounds_of(Shape(shape));
    return (*this)(Rectangle{bounds.center(), bounds.size()});
  }
};

struct Stretch {
  Point about;
  Point factors;

  [[nodiscard]] Point scaled(Point size) const { return {size.x * factors.x, size.y * factors.y}; }
  [[nodiscard]] Point mapped(Point at) const { return about + scaled(at - about); }

  void operator()(Circle& shape) const { shape = {mapped(shape.center), shape.radius * factors.x}; }
  void operator()(Ellipse& shape) const { shape = {mapped(shape.center), scaled(shape.radii)}; }
  void operator()(Rectangle& shape) const { shape = {mapped(shape.center), scaled(shape.size)}; }
  void operator()(Polygon& shape) const {
    for (Point& point : shape.points) point = mapped(point);
  }
  void operator()(auto& /*figure_or_group*/) const {}
};

}  // namespace

std::vector<Point> outline_of(const Body& body) {
  std::vector<Point> points = std::visit(Outline{}, body.shape);
  for (Point& point : points) point = placed(body, point);
  return points;
}

double frontal_height(const Body& body) {
  const auto [lowest, highest] = std::ranges::minmax(outline_of(body), {}, &Point::y);
  return highest.y - lowest.y;
}

std::optional<std::size_t> body_at(const std::vector<Body>& bodies, const Grid& grid, Point at,
                                   double reach) {
  const int body = Solids(bodies, grid).view().nearest(at, reach).body;
  return body >= 0 ? std::optional<std::size_t>(body) : std::nullopt;
}

Point unplaced(const Body& body, Point at) {
  return placed({.angle = -body.angle, .pivot = body.pivot}, at);
}

Body stretched(Body body, Point factors) {
  if (std::holds_alternative<Circle>(body.shape)) factors.y = factors.x;
  std::visit(Stretch{body.pivot, factors}, body.shape);
  return body;
}

}  // namespace eddyline
