#include "shapes/drawing/svg_patch.hpp"

#include <algorithm>
#include <cstdlib>

#include "shapes/outline.hpp"
#include "shapes/shape_error.hpp"

namespace eddyline {
namespace {

/// How often the loop goes around a point, counter-clockwise.
int winding_about(const Loop& loop, Point at) {
  int winding = 0;
  Point from = loop.back();
  for (const Point to : loop) {
    const bool rises = to.y > from.y;
    if ((from.y > at.y) != (to.y > at.y) && (cross(to - from, at - from) > 0) == rises) {
      winding += rises ? 1 : -1;
    }
    from = to;
  }
  return winding;
}

bool edge_meets(Point start, Point end, const Loop& loop) {
  const Bounds bounds = hull(Bounds{start, start}, end);
  Point from = loop.back();
  for (const Point to : loop) {
    if (meet(bounds, hull(Bounds{from, from}, to)) &&
        cross(end - start, from - start) * cross(end - start, to - start) <= 0 &&
        cross(to - from, start - from) * cross(to - from, end - from) <= 0) {
      return true;
    }
    from = to;
  }
  return false;
}

bool may_meet(const SvgPatch& solid, const SvgPatch& white, std::size_t& work) {
  constexpr std::size_t most_pairs = 50'000'000;
  std::size_t pairs = 0;
  for (const Loop& loop : solid.loops) {
    work += loop.size() / 16;
    Point from = loop.back();
    for (const Point to : loop) {
      if (meet(white.bounds, hull(Bounds{from, from}, to))) {
        pairs += white.loops.front().size();
        work += white.loops.front().size() / 16;
        if (pairs > most_pairs || edge_meets(from, to, white.loops.front())) return true;
      }
      from = to;
    }
  }
  return false;
}

}  // namespace

SvgPatch svg_patch(std::vector<Loop> loops, FillRule rule, const Affine& to_page) {
  constexpr double tolerance = 2e-5;  // of a loop's size
  SvgPatch patch{.rule = rule};
  for (Loop& loop : loops) {
    for (Point& point : loop) {
      point = to_page(point);
      const bool in_range = length(point) < 1e30;
      if (!in_range) throw ShapeError("a point lies too far out to compute with");
    }
    drop_repeated_points(loop);
    if (loop.size() < 3 || is_flat(loop)) continue;
    const Bounds bounds = bounds_of_points(loop);
    patch.loops.push_back(thinned(loop, tolerance * std::min(bounds.size().x, bounds.size().y)));
    patch.bounds = hull(patch.bounds, bounds);
  }
  return patch;
}

bool share_area(Bounds a, Bounds b) {
  return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y;
}

bool erase_white(SvgPatch& solid, const SvgPatch& white, std::size_t& work) {
  if (!share_area(solid.bounds, white.bounds)) return true;
  Loop hole = white.loops.front();
  work += 16 * hole.size();
  if (white.loops.size() > 1 || may_meet(solid, white, work) || find_crossing(hole)) return false;

  // The loops outside the hole then wind equally about all of it, and that is undone.
  const auto is_covered = [&](const Loop& loop) {
    return meet(white.bounds, {loop[0], loop[0]}) && winding_about(hole, loop[0]) != 0;
  };
  int winding = 0;
  for (const Loop& loop : solid.loops) {
    if (!is_covered(loop)) winding += winding_about(loop, hole[0]);
  }
  if (solid.rule == FillRule::even_odd) winding %= 2;
  if (std::abs(winding) > 1) return false;
  std::erase_if(solid.loops, is_covered);
  if (winding * enclosed_area(hole) > 0) std::ranges::reverse(hole);
  if (winding != 0) solid.loops.push_back(hole);
  return true;
}

}  // namespace eddyline
