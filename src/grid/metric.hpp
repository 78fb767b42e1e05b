// The sizes and positions of cells, as kernels read them.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

#include "compute/float_pair.hpp"
#include "compute/memory.hpp"
#include "grid/grid.hpp"

namespace eddyline {

template <class Real>
using WidePoint = PerAxis<Wide<Real>>;

template <class Real>
WidePoint<Real> widened(Point point) {
  return {Wide<Real>(point.x), Wide<Real>(point.y)};
}

/// Where in a row of cells: at their centres, as u is, or along their lower edge, as v is.
enum class Height : std::uint8_t { center, edge };

/// That of the faces across an axis.
EDDY_KERNEL constexpr Height height_of(Axis axis) {
  return axis == Axis::x ? Height::center : Height::edge;
}

/// What depends on the distance from the axis of revolution. On the axis, all of it is 0.
template <class Real>
struct Ring {
  Real depth;  ///< As Grid::depth.
  Real inverse_depth;
  Real curvature;  ///< 1/r, or 0 in a plane flow.
};

/// The metric of a uniform plane grid, which needs no memory.
template <class Real>
struct UniformMetric {
  static constexpr bool may_revolve = false;

  PerAxis<Real> size;
  PerAxis<Real> inverse_size;

  [[nodiscard]] EDDY_KERNEL Real width(Axis axis, Index /*cell*/) const { return size[axis]; }
  [[nodiscard]] EDDY_KERNEL Real gap(Axis axis, Index /*face*/) const { return size[axis]; }
  [[nodiscard]] EDDY_KERNEL Real inverse_width(Axis axis, Index /*cell*/) const {
    return inverse_size[axis];
  }
  [[nodiscard]] EDDY_KERNEL Real inverse_gap(Axis axis, Index /*face*/) const {
    return inverse_size[axis];
  }
  /// The part of a face's control volume that lies in the cell before it.
  [[nodiscard]] EDDY_KERNEL Real share_before(Axis /*axis*/, Index /*face*/) const { return 0.5; }
  [[nodiscard]] EDDY_KERNEL Real depth(Height /*height*/, Index /*at*/) const { return 1; }
  [[nodiscard]] EDDY_KERNEL Real inverse_depth(Height /*height*/, Index /*at*/) const { return 1; }
  [[nodiscard]] EDDY_KERNEL Real curvature(Height /*height*/, Index /*at*/) const { return 0; }
};

/// The metric of any rectilinear grid, ghost cells included.
template <class Real>
struct Metric {
  static constexpr bool may_revolve = true;

  Extent cells;
  PerAxis<bool> periodic;
  PerAxis<const double*> edges;
  PerAxis<const Wide<Real>*> centers;
  PerAxis<const Real*> widths;
  PerAxis<const Real*> inverse_widths;
  PerAxis<const Real*> inverse_gaps;
  const Ring<Real>* rings;  ///< For the edge of each row, and then for its centre.
  bool axisymmetric;

  [[nodiscard]] EDDY_KERNEL Real width(Axis axis, Index cell) const {
    return widths[axis][cell[axis]];
  }
  /// The distance between the centres on both sides of a face.
  [[nodiscard]] EDDY_KERNEL Real gap(Axis axis, Index face) const {
    return (width(axis, face - unit(axis)) + width(axis, face)) / 2;
  }
  [[nodiscard]] EDDY_KERNEL Real inverse_width(Axis axis, Index cell) const {
    return inverse_widths[axis][cell[axis]];
  }
  [[nodiscard]] EDDY_KERNEL Real inverse_gap(Axis axis, Index face) const {
    return inverse_gaps[axis][face[axis]];
  }
  [[nodiscard]] EDDY_KERNEL Real share_before(Axis axis, Index face) const {
    return width(axis, face - unit(axis)) * inverse_gap(axis, face) / 2;
  }

  [[nodiscard]] EDDY_KERNEL const Ring<Real>& ring(Height height, Index at) const {
    return rings[2 * at.j + (height == Height::center ? 1 : 0)];
  }
  [[nodiscard]] EDDY_KERNEL Real depth(Height height, Index at) const {
    return ring(height, at).depth;
  }
  [[nodiscard]] EDDY_KERNEL Real inverse_depth(Height height, Index at) const {
    return ring(height, at).inverse_depth;
  }
  [[nodiscard]] EDDY_KERNEL Real curvature(Height height, Index at) const {
    return ring(height, at).curvature;
  }
  /// As Grid::depth.
  [[nodiscard]] EDDY_KERNEL double depth_at(Point point) const {
    return axisymmetric ? 2 * std::numbers::pi * std::abs(point.y) : 1;
  }
  [[nodiscard]] EDDY_KERNEL Wide<Real> center(Axis axis, Index cell) const {
    return centers[axis][cell[axis]];
  }

  [[nodiscard]] EDDY_KERNEL Point corner_point(Index corner) const {
    return {edges.x[corner.i], edges.y[corner.j]};
  }
  [[nodiscard]] EDDY_KERNEL Point face_point(Axis axis, Index face) const {
    return (corner_point(face) + corner_point(face + unit(other(axis)))) * 0.5;
  }
  [[nodiscard]] EDDY_KERNEL Point center_point(Index cell) const {
    return (corner_point(cell) + corner_point(cell + Index{1, 1})) * 0.5;
  }
};

/// Holds a grid's metric in a back end's memory.
template <class Backend, class Real>
class MetricOn {
 public:
  /// Ghost cells at each end: more than any stencil or set-up kernel reaches.
  static constexpr int ghosts = 8;

  MetricOn(Backend& backend, const Grid& grid) {
    metric_.cells = grid.extent();
    metric_.periodic = grid.periodic();
    for (const Axis axis : {Axis::x, Axis::y}) {
      const GridAxis& line = grid[axis];
      const auto tabulate = [&]<class T>(Array<T, Backend>& array, auto value_at) {
        std::vector<T> values;
        for (int i = -ghosts; i <= line.cells() + ghosts; ++i) {
          values.push_back(static_cast<T>(value_at(i)));
        }
        array = {backend, values};
        return array.data() + ghosts;
      };
      metric_.edges[axis] = tabulate(edges_[axis], [&](int i) { return line.edge(i); });
      metric_.centers[axis] = tabulate(centers_[axis], [&](int i) { return line.center(i); });
      metric_.widths[axis] = tabulate(widths_[axis], [&](int i) { return line.width(i); });
      metric_.inverse_widths[axis] =
          tabulate(inverse_widths_[axis], [&](int i) { return 1 / line.width(i); });
      metric_.inverse_gaps[axis] =
          tabulate(inverse_gaps_[axis], [&](int i) { return 1 / line.gap(i); });
      uniform_.size[axis] = static_cast<Real>(line.width(0));
      uniform_.inverse_size[axis] = static_cast<Real>(1 / line.width(0));
    }
    std::vector<Ring<Real>> rings;
    for (int j = -ghosts; j <= grid.y.cells() + ghosts; ++j) {
      for (const double y : {grid.y.edge(j), grid.y.center(j)}) {
        const double depth = grid.depth(y);
        rings.push_back({static_cast<Real>(depth), static_cast<Real>(depth > 0 ? 1 / depth : 0),
                         static_cast<Real>(grid.axisymmetric && y != 0 ? 1 / y : 0)});
      }
    }
    rings_ = {backend, rings};
    metric_.rings = rings_.data() + 2 * ghosts;
    metric_.axisymmetric = grid.axisymmetric;
  }

  [[nodiscard]] const Metric<Real>& view() const { return metric_; }
  /// Right only if the grid has equal cells.
  [[nodiscard]] const UniformMetric<Real>& uniform() const { return uniform_; }

 private:
  PerAxis<Array<double, Backend>> edges_;
  PerAxis<Array<Wide<Real>, Backend>> centers_;
  PerAxis<Array<Real, Backend>> widths_;
  PerAxis<Array<Real, Backend>> inverse_widths_;
  PerAxis<Array<Real, Backend>> inverse_gaps_;
  Array<Ring<Real>, Backend> rings_;
  Metric<Real> metric_;
  UniformMetric<Real> uniform_;
};

}  // namespace eddyline
