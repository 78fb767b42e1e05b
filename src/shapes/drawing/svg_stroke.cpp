#include "shapes/drawing/svg_stroke.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "shapes/outline.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

Point unit_along(Point edge) {
  return edge * (1 / length(edge));
}

/// Maps (1, 0) to the pen's right edge, and (0, 1) to its front.
Affine nib_at(Point at, Point heading, const SvgPen& pen) {
  const Point ahead = unit_along(heading) * (pen.width / 2);
  return {{ahead.y, -ahead.x}, ahead, at};
}

/// Adds the right side of the stroke where it turns from one edge into the next.
void add_join(Loop& loop, Point before, Point at, Point after, const SvgPen& pen) {
  constexpr double slight_turn = 0.1;  // radians; within a curve, where all joins look alike
  const Point in = at - before;
  const Point out = after - at;
  const Affine nib = nib_at(at, in, pen);
  const double turn =
      cross(in, out) == 0 && dot(in, out) < 0 ? pi : std::atan2(cross(in, out), dot(in, out));
  const double overhang = std::tan(turn / 2);  // of the mitre, in half widths
  const bool mitred = turn < 0 ? -overhang * pen.width <= std::min(length(in), length(out))
                               : turn < slight_turn || (pen.join.starts_with("miter") &&
                                                        std::cos(turn / 2) * pen.miter_limit >= 1);
  if (mitred) {
    loop.push_back(nib({1, overhang}));
    return;
  }
  loop.push_back(nib({1, 0}));
  // Inside a turn between short edges, only a way through the middle keeps all of both covered.
  if (turn < 0) loop.push_back(at);
  if (turn > 0 && pen.join == "round") add_arc(loop, nib, 0, turn);
  loop.push_back(nib_at(at, out, pen)({1, 0}));
  check_svg_points(loop.size());
}

void add_cap(Loop& loop, const Affine& nib, const SvgPen& pen) {
  const double overhang = pen.cap == "square" ? 1 : 0;
  loop.push_back(nib({1, overhang}));
  if (pen.cap == "round") add_arc(loop, nib, 0, pi);
  loop.push_back(nib({-1, overhang}));
}

}  // namespace

std::vector<Loop> stroke_outline(const Polyline& line, const SvgPen& pen) {
  if (line.points.size() == 1 && !line.closed) return {};
  // A path in relative steps comes back to its start only as nearly as its numbers are rounded.
  const double speck = std::max(1e-5 * length(bounds_of_points(line.points).size()), 1e-100);
  const auto same = [&](Point a, Point b) { return length(a - b) <= speck; };
  std::vector<Point> points;
  for (const Point point : line.points) {
    if (points.empty() || !same(points.back(), point)) points.push_back(point);
  }
  while (line.closed && points.size() > 1 && same(points.front(), points.back())) points.pop_back();

  const std::size_t count = points.size();
  const bool closed = line.closed && count > 1;
  std::vector<Loop> loops(closed ? 2 : 1);
  for (const int side : {0, 1}) {
    Loop& loop = side == 0 ? loops.front() : loops.back();
    const std::size_t ends = closed ? 0 : 1;
    for (std::size_t n = ends; n + ends < count; ++n) {
      add_join(loop, points[(n + count - 1) % count], points[n], points[(n + 1) % count], pen);
    }
    if (!closed) {
      const Point heading =
          count > 1 ? points.back() - points[count - 2] : Point{1 - 2.0 * side, 0};
      add_cap(loop, nib_at(points.back(), heading, pen), pen);
    }
    std::ranges::reverse(points);
  }
  return loops;
}

}  // namespace eddyline
