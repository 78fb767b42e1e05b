// The share of each face's control volume that lies within some shapes.
//
// It is measured along lines that cross the nearest edge, so a straight layer along the grid counts
// with its exact thickness, even if that is far less than a cell.
#pragma once

#include <cmath>

#include "compute/field_view.hpp"
#include "geometry/bounds.hpp"
#include "geometry/solid/solids_view.hpp"
#include "grid/metric.hpp"

namespace eddyline {

template <class Real>
struct MeasureCover {
  static constexpr int lines = 8;
  /// Of a line. No stride is longer unless it is sure to meet no edge.
  static constexpr double least_stride = 1.0 / 64;

  Metric<Real> metric;
  SolidsView shapes;
  PerAxis<FieldView<Real>> shares;

  EDDY_KERNEL void operator()(Index at) const {
    shares.x(at) = static_cast<Real>(share_of(control_bounds(Axis::x, at)));
    shares.y(at) = static_cast<Real>(share_of(control_bounds(Axis::y, at)));
  }

  /// At a side of the domain, only what is inside counts.
  [[nodiscard]] EDDY_KERNEL Bounds control_bounds(Axis axis, Index face) const {
    const Axis across = other(axis);
    face[across] = lesser(face[across], metric.cells[across] - 1);
    if (metric.periodic[axis]) face[axis] = wrapped(face[axis], metric.cells[axis]);
    Bounds bounds{metric.corner_point(face), metric.corner_point(face + unit(across))};
    if (metric.periodic[axis] || face[axis] > 0)
      bounds.low[axis] = metric.center_point(face - unit(axis))[axis];
    if (face[axis] < metric.cells[axis]) bounds.high[axis] = metric.center_point(face)[axis];
    return bounds;
  }

  [[nodiscard]] EDDY_KERNEL double share_of(Bounds bounds) const {
    const Point size = bounds.high - bounds.low;
    const Point middle = bounds.low + size * 0.5;
    const double reach = length(size);
    const double own = distance(middle, reach);
    if (std::abs(own) >= reach / 2) return own < 0 ? 1 : 0;

    // By both one-sided slopes, since the distance has a ridge inside a thin layer.
    const auto steepness = [&](Point step) {
      return std::abs(distance(middle + step, reach) - own) +
             std::abs(distance(middle - step, reach) - own);
    };
    const Axis along = steepness({size.x / 2, 0}) >= steepness({0, size.y / 2}) ? Axis::x : Axis::y;
    double sum = 0;
    for (int n = 0; n < lines; ++n) {
      Point from = bounds.low;
      from[other(along)] += size[other(along)] * (n + 0.5) / lines;
      sum += length_inside(from, along, size[along]);
    }
    return sum / (lines * size[along]);
  }

  [[nodiscard]] EDDY_CALLED double length_inside(Point at, Axis along, double span) const {
    double inside = 0;
    double here = distance(at, span);
    for (double left = span; left > 0;) {
      const double stride = lesser(greater(std::abs(here), least_stride * span), left);
      at[along] += stride;
      left -= stride;
      const double next = distance(at, span);
      if (greater(here, next) <= 0) {
        inside += stride;
      } else if (lesser(here, next) < 0) {
        inside += stride * lesser(here, next) / -std::abs(here - next);
      }
      here = next;
    }
    return inside;
  }

  [[nodiscard]] EDDY_KERNEL double distance(Point at, double reach) const {
    return shapes.within(at, reach).distance;
  }
};

}  // namespace eddyline
