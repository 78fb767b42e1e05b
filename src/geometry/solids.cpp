#include "geometry/solids.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace eddyline {
namespace {

/// No stencil feels a shape that is more cells than this outside the domain.
constexpr int cells_of_influence = 4;

/// A shape many periods long has covered all that it ever will.
constexpr int most_images = 16;

struct Describe {
  std::vector<Point>* points;

  PlacedShape operator()(const Circle& circle) const {
    return {.kind = PlacedShape::Kind::circle, .radii = {circle.radius, circle.radius}};
  }
  PlacedShape operator()(const Rectangle& rectangle) const {
    return {.kind = PlacedShape::Kind::rectangle, .radii = rectangle.size * 0.5};
  }
  PlacedShape operator()(const Ellipse& ellipse) const {
    return {.kind = PlacedShape::Kind::ellipse, .radii = ellipse.radii};
  }
  PlacedShape operator()(const Polygon& polygon) const {
    const int first = static_cast<int>(points->size());
    const Point center = center_of(polygon);
    for (const Point point : polygon.points) points->push_back(point - center);
    return {.kind = PlacedShape::Kind::polygon,
            .first_point = first,
            .point_count = static_cast<int>(polygon.points.size())};
  }
  PlacedShape operator()(const auto& /*shape*/) const {
    throw std::logic_error("figures and groups cannot be placed yet");
  }
};

/// The shifts by whole periods that bring [low, high] into or near an axis.
std::vector<double> shifts_into(const GridAxis& axis, double low, double high) {
  const double from = axis.edge(-cells_of_influence);
  const double to = axis.edge(axis.cells() + cells_of_influence);
  if (!axis.periodic()) return high >= from && low <= to ? std::vector{0.0} : std::vector<double>{};
  const double middle = std::round((axis.low() + axis.high() - low - high) / (2 * axis.span()));
  std::vector<double> shifts;
  for (int period = -most_images; period <= most_images; ++period) {
    const double shift = (middle + period) * axis.span();
    if (high + shift >= from && low + shift <= to) shifts.push_back(shift);
  }
  return shifts;
}

}  // namespace

Solids::Solids(const std::vector<Body>& bodies, const Grid& grid) {
  int number = 0;
  for (const Body& body : bodies) {
    PlacedShape shape = std::visit(Describe{&points}, body.shape);
    shape.body = number++;
    shape.direction = {std::cos(body.angle), std::sin(body.angle)};
    const Point center = placed(body, center_of(body.shape));
    const Bounds bounds = bounds_of(body);
    for (const double y : shifts_into(grid.y, bounds.low.y, bounds.high.y)) {
      for (const double x : shifts_into(grid.x, bounds.low.x, bounds.high.x)) {
        const Point shift{x, y};
        shape.center = center + shift;
        shape.bounds = {bounds.low + shift, bounds.high + shift};
        shapes.push_back(shape);
      }
    }
  }
}

}  // namespace eddyline
