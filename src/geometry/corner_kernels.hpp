// The signed distance at the cell corners, mended so that walls thinner than a cell hold.
//
// A wall stops the flow if it is a chain of solid corners joined along faces. Where a thin wall
// slips between wet corners, the nearer one is made solid.
#pragma once

#include <cstdint>

#include "geometry/solids.hpp"
#include "grid/metric.hpp"

namespace eddyline {

template <class Real>
struct CornerKernel {
  /// Nearer than this many cells is on the wall, so rounding cannot decide an edge on a grid line.
  static constexpr double touching = 1e-4;

  Metric<Real> metric;
  SolidsView solids;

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
    // Nothing solid lies within a point's distance, so steps of that length miss no wall.
    for (double covered = own; covered < span - others;) {
      const double ahead = solids.nearest(from + path * (covered / span), span).distance;
      if (ahead < touching_distance(start) / 2) return true;
      covered += ahead;
    }
    return false;
  }
};

template <class Real>
struct MeasureCorners : CornerKernel<Real> {
  FieldView<Real> distance;
  FieldView<int> owner;

  EDDY_KERNEL void operator()(Index at) const {
    constexpr double cells_of_reach = 4;  // no stencil asks about a wall that is farther
    const Index corner = this->original(at);
    const double size =
        greater(this->metric.gap(Axis::x, corner), this->metric.gap(Axis::y, corner));
    const NearestBody nearest =
        this->solids.nearest(this->metric.corner_point(corner), cells_of_reach * size);
    const bool on_wall = std::abs(nearest.distance) < this->touching_distance(corner);
    distance(at) = on_wall ? 0 : static_cast<Real>(nearest.distance);
    owner(at) = nearest.body;
  }
};

/// Mends walls that cross a face between its ends; or, in a second pass, those that cross a cell
/// from one solid corner to the opposite one.
template <class Real>
struct SealThinWalls : CornerKernel<Real> {
  bool diagonally;
  FieldView<const Real> from;
  FieldView<Real> to;

  EDDY_KERNEL void operator()(Index at) const {
    const Index corner = this->held_inside(at);
    bool sealed = false;
    Index step{1, diagonally ? 1 : 0};
    for (int turn = 0; turn < 4 && from(corner) > 0 && !sealed; ++turn) {
      const bool may_leak = !diagonally || (from(corner.i + step.i, corner.j) <= 0 &&
                                            from(corner.i, corner.j + step.j) <= 0);
      sealed = may_leak && this->yields(from, corner, step);
      step = {-step.j, step.i};
    }
    to(at) = sealed ? 0 : from(corner);
  }
};

/// The solid fraction of each cell, from the exact distance at sub-cells near a wall.
template <class Real>
struct MeasureSolid : CornerKernel<Real> {
  FieldView<Real> solid;

  EDDY_KERNEL void operator()(Index at) const {
    constexpr int parts = 8;
    const Extent cells = this->metric.cells;
    Index cell = this->original(at);
    cell = {lesser(cell.i, cells.nx - 1), lesser(cell.j, cells.ny - 1)};
    const Point low = this->metric.corner_point(cell);
    const Point size = this->metric.corner_point(cell + Index{1, 1}) - low;
    const double middle = this->solids.nearest(low + size * 0.5, length(size)).distance;
    if (std::abs(middle) >= length(size) / 2) {
      solid(at) = middle < 0 ? 1 : 0;
      return;
    }
    // A ramp no wider than a sub-cell, so that an edge on a grid line stays on its own side.
    const double ramp = lesser(size.x, size.y) / parts;
    double covered = 0;
    for (int j = 0; j < parts; ++j) {
      for (int i = 0; i < parts; ++i) {
        const Point point = low + Point{(i + 0.5) * size.x, (j + 0.5) * size.y} * (1.0 / parts);
        covered += clamped(0.5 - this->solids.nearest(point, ramp).distance / ramp, 0.0, 1.0);
      }
    }
    solid(at) = static_cast<Real>(covered / square(parts));
  }
};

}  // namespace eddyline
