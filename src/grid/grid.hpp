// The rectilinear staggered grid.
//
// Index {i, j} names a cell, its west face (where u lives), its south face (where v lives) and its
// south-west corner (where vorticity lives). Pressure lives at the cell's centre.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "compute/box.hpp"
#include "grid/point.hpp"

namespace eddyline {

/// The cells along one axis.
class GridAxis {
 public:
  GridAxis() = default;
  /// Equal cells from `low` to `high`.
  GridAxis(double low, double high, int cells, bool periodic = false);
  /// Cells between the given rising edges.
  explicit GridAxis(std::vector<double> edges, bool periodic = false);

  /// Joins its two ends.
  void make_periodic() { periodic_ = true; }

  [[nodiscard]] int cells() const { return cells_; }
  [[nodiscard]] bool periodic() const { return periodic_; }
  [[nodiscard]] bool uniform() const { return edges_.empty(); }
  [[nodiscard]] double low() const { return low_; }
  [[nodiscard]] double high() const { return high_; }
  [[nodiscard]] double span() const { return high_ - low_; }

  // Beyond the ends, ghost cells repeat a periodic axis and mirror any other.
  [[nodiscard]] double edge(int index) const;
  [[nodiscard]] double center(int index) const { return (edge(index) + edge(index + 1)) / 2; }
  [[nodiscard]] double width(int index) const;
  /// The distance between the centres on both sides of an edge.
  [[nodiscard]] double gap(int index) const { return (width(index - 1) + width(index)) / 2; }

  [[nodiscard]] double smallest_width() const;
  /// The cell that holds a coordinate, or the nearest one.
  [[nodiscard]] int cell_at(double coordinate) const;

  bool operator==(const GridAxis&) const = default;

 private:
  double low_ = 0;
  double high_ = 0;
  int cells_ = 0;
  bool periodic_ = false;
  std::vector<double> edges_;  // empty if uniform
};

struct Grid {
  GridAxis x;
  GridAxis y;
  /// Whether the flow is that of a whole revolution about y = 0, so that y is the radius.
  bool axisymmetric = false;

  const GridAxis& operator[](Axis axis) const { return axis == Axis::x ? x : y; }
  [[nodiscard]] Extent extent() const { return {x.cells(), y.cells()}; }
  [[nodiscard]] Box cells() const { return box_of(extent()); }
  /// Every corner, and so every face too.
  [[nodiscard]] Box corners() const { return box_of({x.cells() + 1, y.cells() + 1}); }
  [[nodiscard]] Bounds bounds() const { return {{x.low(), y.low()}, {x.high(), y.high()}}; }
  [[nodiscard]] PerAxis<bool> periodic() const { return {x.periodic(), y.periodic()}; }
  [[nodiscard]] bool uniform() const { return x.uniform() && y.uniform(); }
  /// Whether all cells have the same volume and the same faces.
  [[nodiscard]] bool has_equal_cells() const { return uniform() && !axisymmetric; }
  /// Whether its bottom is the axis of revolution.
  [[nodiscard]] bool reaches_axis() const { return axisymmetric && y.low() == 0; }
  /// Some bounds, and if they reach the axis of revolution their mirror image too.
  [[nodiscard]] Bounds with_both_halves(Bounds half) const {
    if (reaches_axis() && half.low.y <= 0) half.low.y = std::min(half.low.y, -half.high.y);
    return half;
  }
  /// What turns a length or an area in the plane into an area or a volume, at the height `at`:
  /// the unit span, or the circumference.
  [[nodiscard]] double depth(double at) const {
    return axisymmetric ? 2 * std::numbers::pi * std::abs(at) : 1;
  }
  [[nodiscard]] double smallest_width() const {
    return lesser(x.smallest_width(), y.smallest_width());
  }

  bool operator==(const Grid&) const = default;
};

}  // namespace eddyline
