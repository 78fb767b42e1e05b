// The signed distance at the cell corners, mended so that walls thinner than a cell hold.
//
// A wall stops the flow if it is a chain of solid corners joined along faces. Where a thin wall
// slips between wet corners, the nearer one is made solid.
#pragma once

#include <cstdint>
#include <type_traits>

#include "compute/jobs.hpp"
#include "geometry/cut/cut_face.hpp"
#include "geometry/cut/wall_search.hpp"
#include "geometry/solid/solids.hpp"
#include "grid/metric.hpp"

namespace eddyline {

template <class Real, class Shapes = SolidsView>
struct CornerKernel {
  /// Nearer than this many cells is on the wall, so rounding cannot decide an edge on a grid line.
  static constexpr double touching = 1e-4;

  /// Shapes that move are searched for thin walls in every stage, and so in strides of this share
  /// of a face.
  static constexpr double stride = std::is_same_v<Shapes, SolidsView> ? 0 : 1.0 / 3;

  Metric<Real> metric;
  Shapes solids;

  /// Beyond a side that is not periodic, the geometry continues as it is on that side.
  [[nodiscard]] EDDY_KERNEL Index held_inside(Index corner) const {
    return {metric.periodic.x ? corner.i : clamped(corner.i, 0, metric.cells.nx),
            metric.periodic.y ? corner.j : clamped(corner.j, 0, metric.cells.ny)};
  }

  /// The same index for every periodic image, so that all get the same answer to the last bit.
  [[nodiscard]] EDDY_KERNEL Index original(Index corner) const {
    corner = held_inside(corner);
    return {metric.periodic.x ? wrapped(corner.i, metric.cells.nx) : corner.i,
            metric.periodic.y ? wrapped(corner.j, metric.cells.ny) : corner.j};
  }

  [[nodiscard]] EDDY_KERNEL double touching_distance(Index corner) const {
    return touching * lesser(metric.gap(Axis::x, corner), metric.gap(Axis::y, corner));
  }

  /// No stencil asks about a wall that is farther.
  [[nodiscard]] EDDY_KERNEL double reach_at(Index corner) const {
    constexpr double cells = 4;
    return cells * greater(metric.gap(Axis::x, corner), metric.gap(Axis::y, corner));
  }

  [[nodiscard]] EDDY_KERNEL WallSearch<Shapes> search_at(Index at) const {
    const Index corner = original(at);
    return {solids, greater(metric.gap(Axis::x, corner), metric.gap(Axis::y, corner)),
            touching_distance(corner) / 2};
  }

  [[nodiscard]] EDDY_KERNEL Real snapped(double distance, Index corner) const {
    return std::abs(distance) < touching_distance(corner) ? 0 : static_cast<Real>(distance);
  }

  /// Whether a wall may be met within a step from a corner, to judge by the step before.
  [[nodiscard]] EDDY_KERNEL bool closes_in(FieldView<const Real> distance, Index corner,
                                           Index step) const {
    const double before = distance(original(corner - step));
    return held_inside(corner - step) != corner - step || before <= 0 ||
           before >= 1.5 * distance(corner);
  }

  /// Whether this wet corner is the nearer of two wet ones that have solid between them.
  [[nodiscard]] EDDY_KERNEL bool yields(FieldView<const Real> distance, Index corner,
                                        Index step) const {
    const Index neighbor = corner + step;
    if (held_inside(neighbor) != neighbor) return false;
    const double own = distance(corner);
    const double others = distance(neighbor);
    const bool comes_first = step.j > 0 || (step.j == 0 && step.i > 0);
    if (others < own || (others == own && !comes_first)) return false;

    const Index start = original(corner);
    const Point from = metric.corner_point(start);
    const Point path = metric.corner_point(start + step) - from;
    const double span = length(path);
    if (own + others > span + touching_distance(start)) return false;
    if (stride > 0 && !closes_in(distance, corner, step) &&
        !closes_in(distance, neighbor, step * -1))
      return false;
    const Ray ray{from, path * (1 / span), span - others};
    if (search_at(start).first_wall(ray, own, stride * span) > span) return false;
    return !lies_at_mouth(distance, corner, from + path);
  }

  /// Whether a corner lies at the mouth of a narrow gap, and reaches a point by going along that
  /// and round the wall's end. Sealing it would plug the gap. The far wall is straight across from
  /// the near one, or slides past it and holds the next corner.
  [[nodiscard]] EDDY_CALLED bool lies_at_mouth(FieldView<const Real> distance, Index corner,
                                               Point goal) const {
    const WallSearch<Shapes> search = search_at(corner);
    const Point from = metric.corner_point(original(corner));
    if (solids.is_clear(search.nearest(from).body)) return false;
    const double own = distance(corner);
    bool touches_solid = false;
    for (int n = 0; n < 4; ++n) {
      const Index step = unit(n < 2 ? Axis::x : Axis::y) * (2 * (n % 2) - 1);
      const bool is_side = held_inside(corner + step) != corner + step;
      if (!is_side && distance(corner + step) > 0) continue;
      touches_solid = true;
      const Point path = metric.corner_point(original(corner) + step) - from;
      const Ray across{from, path * (1 / length(path)), length(path)};
      if (!is_side && move_apart(search, from + path, (from + goal) * 0.5) &&
          has_way_round(search, across, own, goal))
        return true;
    }
    return touches_solid &&
           has_way_round(search, {from, search.nearest_wall(from).normal, search.cell}, own, goal);
  }

  /// Whether the walls that are nearest to two points have different motions.
  [[nodiscard]] EDDY_KERNEL bool move_apart(const WallSearch<Shapes>& search, Point one,
                                            Point other) const {
    if constexpr (std::is_same_v<Shapes, SolidsView>) {
      return false;
    } else {
      return solids.mover_of(search.nearest(one).body) !=
             solids.mover_of(search.nearest(other).body);
    }
  }

  [[nodiscard]] EDDY_CALLED static bool has_way_round(const WallSearch<Shapes>& search,
                                                      const Ray& across, double own, Point goal) {
    const double width = search.first_wall(across, own, search.cell / 8);
    if (width > across.span) return false;
    const Point normal = search.nearest_wall(across.at(0.99 * width)).normal;
    // Near the far wall, it passes one that bulges; and near the other, the far one's end.
    const Point along{-normal.y, normal.x};
    return search.goes_round(across.at(0.8 * width), along, goal) ||
           search.goes_round(across.from, along, goal);
  }
};

template <class Real>
struct MeasureCorners : CornerKernel<Real> {
  FieldView<Real> distance;
  FieldView<int> owner;

  EDDY_KERNEL void operator()(Index at) const {
    const Index corner = this->original(at);
    const NearestBody nearest =
        this->solids.within(this->metric.corner_point(corner), this->reach_at(corner));
    distance(at) = this->snapped(nearest.distance, corner);
    owner(at) = nearest.body;
  }
};

/// Mends walls that cross a face between its ends; or, in a second pass, those that cross a cell
/// from one solid corner to the opposite one.
template <class Real, class Shapes = SolidsView>
struct SealThinWalls : CornerKernel<Real, Shapes> {
  /// A circle bends this much with a radius of four cells.
  static constexpr double most_bend = 0.25;
  static constexpr int directions = 4;

  bool diagonally;
  FieldView<const Real> from;
  FieldView<Real> to;
  FieldView<const Real> measured;  ///< This and the next are for the second pass.
  FieldView<CornerKind> kind;

  EDDY_KERNEL void operator()(Index at) const {
    const Index corner = this->held_inside(at);
    const Real distance = to(at) = seals(corner, {0, directions}) ? -from(corner) : from(corner);
    if (diagonally) kind(at) = distance == measured(corner) ? kind_of(corner) : CornerKind::sealed;
  }

  /// Whether a corner must be made solid for a wall in one of some directions.
  [[nodiscard]] EDDY_KERNEL bool seals(Index corner, Parts some) const {
    // The nearer of two corners is within half of a diagonal of a wall between them.
    const double near =
        1.5 * greater(this->metric.gap(Axis::x, corner), this->metric.gap(Axis::y, corner));
    if (!(from(corner) > 0 && from(corner) < near)) return false;
    Index step{1, diagonally ? 1 : 0};
    for (int turn = 0; turn < some.end; ++turn, step = {-step.j, step.i}) {
      const bool may_leak = !diagonally || (from(corner.i + step.i, corner.j) <= 0 &&
                                            from(corner.i, corner.j + step.j) <= 0);
      if (some.has(turn) && may_leak && this->yields(from, corner, step)) return true;
    }
    return false;
  }

  [[nodiscard]] EDDY_KERNEL CornerKind kind_of(Index corner) const {
    const Real own = measured(corner);
    const auto bend = [&](Axis axis) {
      const Index before = corner - unit(axis);
      return std::abs((measured(corner + unit(axis)) - own) *
                          this->metric.inverse_width(axis, corner) +
                      (measured(before) - own) * this->metric.inverse_width(axis, before));
    };
    return greater(bend(Axis::x), bend(Axis::y)) > static_cast<Real>(most_bend)
               ? CornerKind::kinked
               : CornerKind::smooth;
  }
};

/// The solid fraction of each cell, from the exact distance at sub-cells near a wall.
template <class Real>
struct MeasureSolid : CornerKernel<Real> {
  /// Sub-cells along the shorter side. The longer has more, so that they stay about square.
  static constexpr int parts = 8;
  static constexpr double most_aspect = 64;

  FieldView<const Real> distance;  ///< At the corners, before any was sealed.
  FieldView<Real> solid;

  EDDY_KERNEL void operator()(Index at) const {
    const Extent cells = this->metric.cells;
    Index cell = this->original(at);
    cell = {lesser(cell.i, cells.nx - 1), lesser(cell.j, cells.ny - 1)};
    const Point low = this->metric.corner_point(cell);
    const Point size = this->metric.corner_point(cell + Index{1, 1}) - low;
    const double diagonal = length(size);
    // One of the cell's own corners, even where the cell is a ghost.
    const double corner = distance(this->held_inside(at));
    const double middle =
        std::abs(corner) > 2 * diagonal ? corner : to_solid(low + size * 0.5, diagonal);
    if (std::abs(middle) >= diagonal / 2) {
      solid(at) = middle < 0 ? 1 : 0;
      return;
    }
    solid(at) = static_cast<Real>(covered_share(low, size));
  }

  /// With the tips that were cut off.
  [[nodiscard]] EDDY_KERNEL double to_solid(Point at, double reach) const {
    double least = this->solids.within(at, reach).distance;
    this->solids.visit_tips(
        at, [&](const Tip& tip) { least = lesser(least, tip.distance_to_end(at)); });
    return least;
  }

  [[nodiscard]] EDDY_KERNEL double covered_share(Point low, Point size) const {
    const Axis along = size.y > size.x ? Axis::y : Axis::x;
    const Axis across = other(along);
    const int count = parts * static_cast<int>(lesser(size[along] / size[across], most_aspect));
    const double step = size[along] / count;
    // A ramp no wider than a sub-cell, so that an edge on a grid line stays on its own side.
    const double ramp = size[across] / parts;
    double covered = 0;
    for (int row = 0; row < parts; ++row) {
      for (int n = 0; n < count;) {
        Point point = low;
        point[along] += (n + 0.5) * step;
        point[across] += (row + 0.5) * ramp;
        const double to_wall = to_solid(point, size[along]);
        // The next sub-cells are the same for as long as they cannot be on the ramp.
        const double clear = greater(std::abs(to_wall) - ramp / 2, 0.0) / step;
        const int alike = 1 + static_cast<int>(lesser(clear, count - n - 1.0));
        covered += alike * clamped(0.5 - to_wall / ramp, 0.0, 1.0);
        n += alike;
      }
    }
    return covered / (parts * count);
  }
};

}  // namespace eddyline
