#include "shapes/drawing/svg.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "geometry/bounds.hpp"
#include "shapes/drawing/svg_document.hpp"
#include "shapes/drawing/svg_rendering.hpp"
#include "shapes/drawing/svg_warnings.hpp"
#include "shapes/outline.hpp"
#include "shapes/shape_error.hpp"

namespace eddyline {
namespace {

/// Turns y up. A drawing that gives no page has one that just holds it.
Page page_of(std::vector<Loop> loops, Point size) {
  Bounds bounds{{}, size};
  if (size == Point{}) {
    bounds = no_bounds;
    for (const Loop& loop : loops) bounds = hull(bounds, bounds_of_points(loop));
  }
  // What lies on the page's edge but for rounding does so exactly.
  const auto between = [](double from, double to, double side) {
    constexpr double rounding = 1e-12;
    const double length = to - from;
    if (std::abs(length) < rounding * side) return 0.0;
    return std::abs(length - side) < rounding * side ? side : length;
  };
  for (Loop& loop : loops) {
    for (Point& point : loop) {
      point = {between(bounds.low.x, point.x, bounds.size().x),
               between(point.y, bounds.high.y, bounds.size().y)};
    }
  }
  return {bounds.size(), {{{figure_of(std::move(loops), FillRule::nonzero)}}}};
}

std::string wording_of(const SvgWarning& warning) {
  if (warning.line == 0) return warning.text;
  return fmt::format("line {}{}: {}", warning.line,
                     warning.places > 1 ? fmt::format(" and {} more", warning.places - 1) : "",
                     warning.text);
}

}  // namespace

Page read_svg(std::string_view text, std::vector<std::string>* warnings) {
  const SvgDocument document(text);
  SvgRendering rendering = render_svg(document.request(), document.framed());
  const std::vector<SvgWarning> found = svg_warnings(document, rendering);
  if (rendering.loops.empty()) {
    if (!found.empty()) {
      throw ShapeError(found[0].line, "nothing in the drawing is solid: " + found[0].text);
    }
    throw ShapeError(document.line_of(document.root()),
                     "nothing in the drawing is solid; give a shape on a visible layer a fill or a "
                     "stroke that is not white");
  }
  if (warnings) {
    for (const SvgWarning& warning : found) warnings->push_back(wording_of(warning));
  }
  return page_of(std::move(rendering.loops), document.request().page);
}

}  // namespace eddyline
