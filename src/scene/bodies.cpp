// `bodies`: the solids in the flow, and their shapes.
#include "scene/bodies.hpp"

#include <fmt/format.h>

#include <array>
#include <numbers>

#include "scene/names.hpp"
#include "scene/sections.hpp"
#include "shapes/outline.hpp"

namespace eddyline {
namespace {

constexpr std::size_t most_bodies = 10'000;
constexpr std::size_t most_outline_points = 50'000;

Point read_size(const Value& value, std::string_view form) {
  const auto [x, y] = value.pair(form);
  return {x.positive(), y.positive()};
}

Shape read_circle(const Value& value) {
  const Section circle(value, {"center", "radius"});
  return Circle{circle["center"].point(), circle["radius"].positive()};
}

Shape read_rectangle(const Value& value) {
  const Section rectangle(value, {"center", "size"});
  return Rectangle{rectangle["center"].point(), read_size(rectangle["size"], "[width, height]")};
}

Shape read_ellipse(const Value& value) {
  const Section ellipse(value, {"center", "radii"});
  return Ellipse{ellipse["center"].point(), read_size(ellipse["radii"], "[rx, ry]")};
}

Shape read_polygon(const Value& value) {
  const Value list = Section(value, {"points"})["points"];
  if (list.node().children.size() > most_outline_points) {
    list.fail(fmt::format("may hold at most {} points", most_outline_points));
  }
  std::vector<Point> points;
  for (const Value& point : list.items()) points.push_back(point.point());
  drop_repeated_points(points);
  if (points.size() < 3) list.fail("must hold at least 3 different points");
  if (is_flat(points)) list.fail("lie on one line, and enclose no area");
  if (const auto edges = find_crossing(points)) {
    const Point a = points[edges->first];
    const Point b = points[edges->second];
    list.fail(fmt::format(
        "make an outline that crosses or touches itself, on the edges that start at [{:g}, {:g}] "
        "and [{:g}, {:g}]; list them in order around the body",
        a.x, a.y, b.x, b.y));
  }
  return Polygon{points};
}

/// In the order of Shape.
constexpr auto shapes = std::to_array<Choice<Shape (*)(const Value&)>>({
    {"circle", read_circle},
    {"rectangle", read_rectangle},
    {"ellipse", read_ellipse},
    {"polygon", read_polygon},
});

bool lies_outside(const Body& body, const Grid& grid) {
  const Bounds bounds = bounds_of(body);
  const auto outside_along = [&](Axis axis) {
    return !grid[axis].periodic() &&
           (bounds.high[axis] <= grid[axis].low() || bounds.low[axis] >= grid[axis].high());
  };
  return outside_along(Axis::x) || outside_along(Axis::y);
}

}  // namespace

std::string_view key_of(const Shape& shape) {
  return shapes.at(shape.index()).word;
}

std::vector<std::string_view> body_keys() {
  std::vector<std::string_view> keys = words_of(shapes);
  keys.insert(keys.end(), {"name", "angle", "pivot"});
  return keys;
}

Body read_body(const Value& value, const Section& keys, const std::string& name, const Grid& grid) {
  const auto& [shape_key, read_shape] = shapes[keys.one_of(words_of(shapes))];

  Body body{name, read_shape(keys[shape_key])};
  if (const auto angle = keys.find("angle")) body.angle = angle->number() / 180 * std::numbers::pi;
  const auto pivot = keys.find("pivot");
  body.pivot = pivot ? pivot->point() : center_of(body.shape);
  if (lies_outside(body, grid)) value.warn("lies outside the domain, and has no effect");
  return body;
}

void read_bodies(const Value& value, Setup& setup) {
  const std::vector<Value> items = value.items();
  if (items.size() > most_bodies) value.fail(fmt::format("may list at most {}", most_bodies));
  Names names("body", Names::Use::file);
  for (std::size_t n = 0; n < items.size(); ++n) {
    const std::string name = names.add_item_of(value, n);
    const Value item = value.child(items[n].node(), name);
    setup.flow.bodies.push_back(read_body(item, Section(item, body_keys()), name, setup.flow.grid));
  }
}

}  // namespace eddyline
