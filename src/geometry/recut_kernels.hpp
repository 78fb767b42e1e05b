// The kernels that cut moving bodies from the grid anew. Each runs over a list of patches.
#pragma once

#include <cmath>
#include <cstdint>

#include "geometry/cut_cells.hpp"
#include "geometry/movers_view.hpp"

namespace eddyline {

/// Runs a kernel of one index over those of a list of boxes that lie within a limit.
template <class Kernel>
struct Within {
  Box limit;
  Kernel kernel;

  EDDY_KERNEL void operator()(Index at, int /*box*/) const {
    if (limit.contains(at)) kernel(at);
  }
};

/// The mark of a patch that bodies sweep. One that only still solids cut has a lower one.
inline constexpr std::uint8_t swept_mark = 2;

/// Runs a kernel in the patches that are marked, but not swept.
template <class Kernel>
struct WhereStill {
  FieldView<const std::uint8_t> marks;
  Kernel kernel;

  EDDY_KERNEL void operator()(Index /*at*/, Plain /*form*/) const {}
  EDDY_KERNEL void operator()(Index at, Marked /*form*/) const {
    if (marks(at.i / PatchMask::width, at.j / PatchMask::height) != swept_mark) kernel(at);
  }
};

/// The grid as the still solids cut it, before any corner was sealed.
template <class Real>
struct StillCut {
  FieldView<const Real> distance;
  FieldView<const int> owner;
  FieldView<const Real> solid;
};

template <class Real>
struct MeasureMovingCorners : CornerKernel<Real, MoversView> {
  StillCut<Real> still;
  FieldView<Real> distance;
  FieldView<int> owner;
  /// Whether a corner lies between two solids, or one and a side, in a gap so narrow that the grid
  /// may wall it in.
  FieldView<std::uint8_t> pinched;

  EDDY_KERNEL void operator()(Index at) const {
    const Index corner = this->original(at);
    const Point point = this->metric.corner_point(corner);
    const double reach = this->reach_at(corner);
    NearestBody nearest{still.distance(at), still.owner(at)};
    double next = to_sides(point);
    for (int n = 0; n < this->solids.count; ++n) {
      if (!this->solids.movers[n].roams) continue;
      const double to_mover = this->solids.distance_to(n, point, reach);
      if (to_mover >= reach) continue;
      next = lesser(next, greater(to_mover, nearest.distance));
      if (to_mover < nearest.distance) nearest = {to_mover, this->solids.movers[n].body};
    }
    const Point cell{this->metric.gap(Axis::x, corner), this->metric.gap(Axis::y, corner)};
    distance(at) = this->snapped(nearest.distance, corner);
    owner(at) = nearest.body;
    pinched(at) = nearest.distance + next < length(cell) ? 1 : 0;
  }

  [[nodiscard]] EDDY_KERNEL double to_sides(Point point) const {
    const auto along = [&](Axis axis) {
      const double* edges = this->metric.edges[axis];
      return this->metric.periodic[axis]
                 ? SolidsView::any_depth
                 : lesser(point[axis] - edges[0], edges[this->metric.cells[axis]] - point[axis]);
    };
    return lesser(along(Axis::x), along(Axis::y));
  }
};

/// The share of a triangle in which a linear function of these values at its corners is negative.
EDDY_KERNEL inline double negative_share(double a, double b, double c) {
  const double low = lesser(a, lesser(b, c));
  const double high = greater(a, greater(b, c));
  const double middle = greater(lesser(a, b), lesser(greater(a, b), c));
  if (high <= 0) return 1;
  if (low >= 0) return 0;
  return middle > 0 ? square(low) / ((middle - low) * (high - low))
                    : 1 - square(high) / ((high - middle) * (high - low));
}

/// A roaming body's part of a cell comes from four triangles about its centre, which is far cheaper
/// than the sub-cells that still solids get.
template <class Real>
struct MeasureMovingSolid : CornerKernel<Real, MoversView> {
  StillCut<Real> still;
  Owners<Real> owners;  ///< By the distances before any corner was sealed.
  FieldView<Real> solid;

  EDDY_KERNEL void operator()(Index at) const {
    const int body = owners.of_cell(at);
    solid(at) = this->solids.roams(body)
                    ? greater(still.solid(at), static_cast<Real>(covered_share(at, body)))
                    : still.solid(at);
  }

  [[nodiscard]] EDDY_KERNEL double covered_share(Index at, int body) const {
    const Index cell = this->original(at);
    const double diagonal =
        length({this->metric.width(Axis::x, cell), this->metric.width(Axis::y, cell)});
    const double a = owners.distance(at);
    if (std::abs(a) >= diagonal) return a < 0 ? 1 : 0;
    const double b = owners.distance(at.i + 1, at.j);
    const double c = owners.distance(at.i + 1, at.j + 1);
    const double d = owners.distance(at.i, at.j + 1);
    const double middle = this->solids.distance_to(this->solids.mover_of_body[body],
                                                   this->metric.center_point(cell), diagonal);
    return (negative_share(middle, a, b) + negative_share(middle, b, c) +
            negative_share(middle, c, d) + negative_share(middle, d, a)) /
           4;
  }
};

/// Gives each face its body's velocity, after cutting it anew if bodies roam.
template <class Real>
struct MoveFaces {
  Metric<Real> metric;
  MoversView movers;
  bool recut;
  CutFields<Real> fields;

  EDDY_KERNEL void operator()(Index at) const {
    move(Axis::x, at);
    move(Axis::y, at);
  }

  EDDY_KERNEL void move(Axis axis, Index face) const {
    if (recut) {
      CutFaces<Real>{axis, metric, fields.distance, fields.aperture[axis],
                     fields.wall_rate[axis]}(face);
    }
    const bool is_clear =
        lesser(fields.distance(face), fields.distance(face + unit(other(axis)))) > 0 &&
        fields.wall_rate[axis](face) == 0;
    const int body =
        is_clear ? -1 : Owners<Real>{fields.owner, fields.distance}.of_face(axis, face);
    fields.wall_velocity[axis](face) =
        static_cast<Real>(movers.velocity_of(body, metric.face_point(axis, face))[axis]);
  }
};

/// What flows out of a cell through the solid parts of its faces. A cell that may be walled in gets
/// none, since its fluid would have nowhere to go.
template <class Real>
struct MeasureDisplacement {
  CutMesh<Real> mesh;
  bool may_pinch;
  FieldView<const std::uint8_t> pinched;
  bool may_crowd;  ///< Whether any body is dragged.
  Owners<Real> owners;
  MoversView movers;
  FieldView<Real> displacement;

  EDDY_KERNEL void operator()(Index at) const {
    const auto along = [&](Axis axis) {
      return (flux_through(mesh, axis, at + unit(axis), Real{0}) -
              flux_through(mesh, axis, at, Real{0})) *
             mesh.width(other(axis), at);
    };
    const Real outflow = is_wet(mesh, at) ? along(Axis::x) + along(Axis::y) : 0;
    displacement(at) = outflow == 0 || is_pinched(at) || is_crowded(at) ? 0 : outflow;
  }

  /// Whether a dragged body is within a few cells of another one here, or of a side. A hand forces
  /// it anywhere, so it must not squeeze the fluid in between.
  [[nodiscard]] EDDY_KERNEL bool is_crowded(Index cell) const {
    if (!may_crowd) return false;
    const Box near = Box{cell, cell + Index{2, 2}}.grown(2);
    const int own = owners.of_cell(cell);
    bool crowded = (!mesh.periodic.x && (near.begin.i <= 0 || near.end.i > mesh.cells.nx)) ||
                   (!mesh.periodic.y && (near.begin.j <= 0 || near.end.j > mesh.cells.ny));
    bool dragged = false;
    for (int j = near.begin.j; j < near.end.j; ++j) {
      for (int i = near.begin.i; i < near.end.i; ++i) {
        const int body = owners.of_corner(i, j);
        crowded = crowded || (body >= 0 && body != own);
        dragged = dragged || movers.is_dragged(body);
      }
    }
    return crowded && dragged;
  }

  [[nodiscard]] EDDY_KERNEL bool is_pinched(Index cell) const {
    if (!may_pinch) return false;
    for (int n = 0; n < 4; ++n) {
      const Index corner = cell + Index{n % 2, n / 2};
      if (mesh.distance(corner) > 0 && pinched(corner) == 0) return false;
    }
    return true;
  }
};

struct MarkListedPatches {
  const Box* patches;
  Box window;
  FieldView<std::uint8_t> marks;

  EDDY_KERNEL void operator()(Index at) const {
    const Box patch = patches[at.i].within(window);
    if (!patch.empty()) marks(PatchMask::patches_over(patch).begin) = swept_mark;
  }
};

}  // namespace eddyline
