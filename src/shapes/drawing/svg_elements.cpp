#include "shapes/drawing/svg_elements.hpp"

#include <algorithm>
#include <numbers>

#include "shapes/drawing/svg_style.hpp"
#include "shapes/shape_error.hpp"
#include "shapes/text.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

/// Whether there is anything to draw.
bool has_extent(Point size) {
  if (size.x < 0 || size.y < 0) throw ShapeError("a size or a radius is negative");
  return size.x > 0 && size.y > 0;
}

/// Either radius stands in for the other.
Point radii_of(pugi::xml_node element, Point viewport) {
  const std::optional<double> x = svg_attribute(element, "rx", viewport.x);
  const std::optional<double> y = svg_attribute(element, "ry", viewport.y);
  return {x.value_or(y.value_or(0)), y.value_or(x.value_or(0))};
}

/// Four quarters of an ellipse, about the corners of `core`.
Polyline rounded(Bounds core, Point radii) {
  Polyline line{.closed = true};
  Point from{1, 0};
  double angle = 0;
  for (const Point center :
       {core.high, {core.low.x, core.high.y}, core.low, {core.high.x, core.low.y}}) {
    const Affine ellipse{{radii.x, 0}, {0, radii.y}, center};
    line.points.push_back(ellipse(from));
    if (radii != Point{}) add_arc(line.points, ellipse, angle, pi / 2);
    from = {-from.y, from.x};
    angle += pi / 2;
    line.points.push_back(ellipse(from));
  }
  return line;
}

std::vector<Polyline> rectangle(pugi::xml_node element, Point viewport) {
  const Point corner = svg_point(element, "x", "y", viewport);
  const Point size = svg_point(element, "width", "height", viewport);
  if (!has_extent(size)) return {};
  Point radii = radii_of(element, viewport);
  radii = has_extent(radii) ? Point{std::min(radii.x, size.x / 2), std::min(radii.y, size.y / 2)}
                            : Point{};
  return {rounded({corner + radii, corner + size - radii}, radii)};
}

std::vector<Polyline> ellipse(pugi::xml_node element, Point radii, Point viewport) {
  if (!has_extent(radii)) return {};
  const Point center = svg_point(element, "cx", "cy", viewport);
  return {rounded({center, center}, radii)};
}

std::vector<Polyline> polyline(pugi::xml_node element, bool closed) {
  const std::vector<double> numbers = svg_numbers(element.attribute("points").value());
  if (numbers.empty()) return {};
  if (numbers.size() % 2 != 0) throw ShapeError("the last of the points has no y");
  Polyline line{.closed = closed};
  for (std::size_t n = 0; n < numbers.size(); n += 2) {
    line.points.push_back({numbers[n], numbers[n + 1]});
  }
  return {line};
}

}  // namespace

std::optional<double> svg_attribute(pugi::xml_node element, const char* name, double whole) {
  const std::string_view text = without_blanks(element.attribute(name).value());
  if (text.empty() || text == "auto") return std::nullopt;
  return svg_length(text, whole);
}

Point svg_point(pugi::xml_node element, const char* x, const char* y, Point viewport) {
  return {svg_attribute(element, x, viewport.x).value_or(0),
          svg_attribute(element, y, viewport.y).value_or(0)};
}

double svg_diagonal(Point viewport) {
  return length(viewport) / std::numbers::sqrt2;
}

std::vector<Polyline> svg_lines(pugi::xml_node element, Point viewport) {
  const std::string_view name = svg_name(element);
  if (name == "path") return svg_path(element.attribute("d").value());
  if (name == "rect") return rectangle(element, viewport);
  if (name == "ellipse") return ellipse(element, radii_of(element, viewport), viewport);
  if (name == "circle") {
    const double radius = svg_attribute(element, "r", svg_diagonal(viewport)).value_or(0);
    return ellipse(element, {radius, radius}, viewport);
  }
  if (name == "polygon" || name == "polyline") return polyline(element, name == "polygon");
  if (name != "line") return {};
  return {{{svg_point(element, "x1", "y1", viewport), svg_point(element, "x2", "y2", viewport)}}};
}

}  // namespace eddyline
