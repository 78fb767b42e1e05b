#include "geometry/body.hpp"

#include <cmath>

namespace eddyline {
namespace {

Bounds bounds_of(const std::vector<Point>& points) {
  Bounds bounds{points.front(), points.front()};
  for (const Point point : points) {
    bounds.low = {lesser(bounds.low.x, point.x), lesser(bounds.low.y, point.y)};
    bounds.high = {greater(bounds.high.x, point.x), greater(bounds.high.y, point.y)};
  }
  return bounds;
}

Bounds around(Point center, Point radii) {
  return {center - radii, center + radii};
}

struct DrawnBounds {
  Bounds operator()(const Circle& shape) const {
    return around(shape.center, {shape.radius, shape.radius});
  }
  Bounds operator()(const Rectangle& shape) const { return around(shape.center, shape.size * 0.5); }
  Bounds operator()(const Ellipse& shape) const { return around(shape.center, shape.radii); }
  Bounds operator()(const Polygon& shape) const { return bounds_of(shape.points); }
};

struct Centroid {
  Point operator()(const auto& shape) const { return shape.center; }
  Point operator()(const Polygon& shape) const {
    const Point origin = shape.points.front();
    Point moment;
    double twice_area = 0;
    for (std::size_t n = 2; n < shape.points.size(); ++n) {
      const Point a = shape.points[n - 1] - origin;
      const Point b = shape.points[n] - origin;
      twice_area += cross(a, b);
      moment = moment + (a + b) * (cross(a, b) / 3);
    }
    return twice_area == 0 ? origin : origin + moment * (1 / twice_area);
  }
};

}  // namespace

Point center_of(const Shape& shape) {
  return std::visit(Centroid{}, shape);
}

Bounds bounds_of(const Shape& shape) {
  return std::visit(DrawnBounds{}, shape);
}

Point placed(const Body& body, Point drawn) {
  if (body.angle == 0) return drawn;  // to the last bit
  const Point arm = drawn - body.pivot;
  return body.pivot + arm * std::cos(body.angle) + Point{-arm.y, arm.x} * std::sin(body.angle);
}

Bounds bounds_of(const Body& body) {
  const auto [low, high] = bounds_of(body.shape);
  return bounds_of(std::vector{placed(body, low), placed(body, {high.x, low.y}), placed(body, high),
                               placed(body, {low.x, high.y})});
}

}  // namespace eddyline
