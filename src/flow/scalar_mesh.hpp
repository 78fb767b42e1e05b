// The grid with its bodies, as a scalar sees it. A cell's value belongs to its centre.
//
// Where a flux is given, diffusion passes the wet part of each face, and the flux enters along the
// wall's length. Where a value is given, a cell whose centre is solid is pinned to it, and its
// neighbours are tied to the wall where that crosses the line between the centres (Gibou, Fedkiw,
// Cheng and Kang, 2002). Both are symmetric and of second order.
#pragma once

#include <cmath>

#include "expression/program.hpp"
#include "geometry/cut_cells.hpp"

namespace eddyline {

/// A ScalarCondition for kernels.
struct Condition {
  bool fixed = false;
  Program given;
};

/// What the walls in a cell do to it:  gain = κ·hold·(value − c) + supply, for each unit of area.
template <class T>
struct WallTerms {
  T hold;
  T value;
  T supply;
};

/// The `hold` of a pinned cell, over the inverse of its area.
inline constexpr double pinning = 1e9;

template <class Real>
struct OpenScalarMesh : OpenMesh<Real> {
  [[nodiscard]] EDDY_KERNEL Real passage(Axis /*axis*/, Index /*face*/) const { return 1; }
  [[nodiscard]] EDDY_KERNEL Real capacity(Index /*cell*/) const { return 1; }
  [[nodiscard]] EDDY_KERNEL WallTerms<Real> walls(Index /*cell*/) const { return {}; }
};

template <class Real>
struct CutScalarMesh : CutMesh<Real> {
  PerAxis<FieldView<const Real>> passages;
  FieldView<const Real> capacities;
  WallTerms<FieldView<const Real>> terms;

  /// The share of a face that diffusion passes.
  [[nodiscard]] EDDY_KERNEL Real passage(Axis axis, Index face) const {
    return passages[axis](face);
  }
  /// The share of a cell that holds the scalar. It is 0 exactly if the cell is dry.
  [[nodiscard]] EDDY_KERNEL Real capacity(Index cell) const { return capacities(cell); }
  [[nodiscard]] EDDY_KERNEL WallTerms<Real> walls(Index cell) const {
    return {terms.hold(cell), terms.value(cell), terms.supply(cell)};
  }
};

template <class Real>
struct ScalarMeshes {
  OpenScalarMesh<Real> open;
  CutScalarMesh<Real> cut;

  EDDY_KERNEL const OpenScalarMesh<Real>& operator[](Plain /*form*/) const { return open; }
  EDDY_KERNEL const CutScalarMesh<Real>& operator[](Marked /*form*/) const { return cut; }
};

template <class Mesh>
EDDY_KERNEL inline bool is_pinned(const Mesh& mesh, Index cell) {
  const auto hold = mesh.walls(cell).hold;
  return hold * cell_area(mesh, cell) > static_cast<decltype(hold)>(pinning / 2);
}

/// Works the scalar's mesh out from the cut cells.
template <class Real>
struct FitScalarMesh {
  /// A wall that passes nearer to a centre than this share of a cell counts as that near.
  static constexpr double nearest_wall = 1e-3;

  AnyMesh<Real> mesh;
  Owners<Real> owners;
  const Condition* conditions;  ///< Of each body, and before them one for none.
  double level;
  double time;
  PerAxis<FieldView<Real>> passage;
  FieldView<Real> capacity;
  WallTerms<FieldView<Real>> terms;

  EDDY_KERNEL void operator()(Index at) const {
    passage.x(at) = passage_of(Axis::x, at);
    passage.y(at) = passage_of(Axis::y, at);
    const Real open = mesh.aperture(Axis::x, at) + mesh.aperture(Axis::x, at + Index{1, 0}) +
                      mesh.aperture(Axis::y, at) + mesh.aperture(Axis::y, at + Index{0, 1});
    // A sliver holds a little more than it should, or it would need far shorter steps.
    capacity(at) = open > 0 ? greater(1 - mesh.solid(at), open / 8) : 0;
    const WallTerms<double> walls =
        open > 0 && box_of(mesh.cells).contains(at) ? walls_of(at) : WallTerms<double>{};
    terms.hold(at) = static_cast<Real>(walls.hold);
    terms.value(at) = static_cast<Real>(walls.value);
    terms.supply(at) = static_cast<Real>(walls.supply);
  }

  [[nodiscard]] EDDY_KERNEL const Condition& condition(int body) const {
    return conditions[body + 1];
  }

  [[nodiscard]] EDDY_KERNEL double center_distance(Index cell) const {
    const auto at = owners.distance;
    return (double{at(cell)} + at(cell.i + 1, cell.j) + at(cell.i, cell.j + 1) +
            at(cell.i + 1, cell.j + 1)) /
           4;
  }

  [[nodiscard]] EDDY_KERNEL bool has_value_of_wall(Index cell) const {
    return center_distance(cell) <= 0 && condition(owners.of_cell(cell)).fixed;
  }

  [[nodiscard]] EDDY_KERNEL bool is_on_side(Axis axis, Index face) const {
    return !mesh.periodic[axis] && (face[axis] == 0 || face[axis] == mesh.cells[axis]);
  }

  [[nodiscard]] EDDY_KERNEL Real passage_of(Axis axis, Index face) const {
    const Real open = mesh.aperture(axis, face);
    if (has_value_of_wall(face) || has_value_of_wall(face - unit(axis))) return 0;
    return open > 0 && condition(owners.of_face(axis, face)).fixed ? 1 : open;
  }

  [[nodiscard]] EDDY_KERNEL WallTerms<double> walls_of(Index cell) const {
    const Point center = mesh.center_point(cell);
    const double area = cell_area(mesh, cell);
    const Condition& own = condition(owners.of_cell(cell));
    if (has_value_of_wall(cell)) {
      const Point wall = wall_point(cell);
      return {pinning / area, own.given(wall.x, wall.y, time) - level, 0};
    }
    WallTerms<double> walls{};
    for (int n = 0; n < 4; ++n) tie_to_wall(cell, n < 2 ? Axis::x : Axis::y, n % 2, center, walls);
    if (walls.hold > 0) walls.value = walls.value / walls.hold - level;
    if (const double wetted = length(wall_vector(cell)); wetted > 0 && !own.fixed) {
      const Point wall = wall_point(cell);
      walls.supply = own.given(wall.x, wall.y, time) * wetted / area;
    }
    return walls;
  }

  /// Towards the neighbour before a cell along an axis, or for `far` = 1 the one after it.
  EDDY_KERNEL void tie_to_wall(Index cell, Axis axis, int far, Point center,
                               WallTerms<double>& walls) const {
    const Index face = cell + unit(axis) * far;
    const Index next = cell + unit(axis) * (2 * far - 1);
    if (is_on_side(axis, face)) return;
    const bool pinned = has_value_of_wall(next);
    const Condition& wall = condition(pinned ? owners.of_cell(next) : owners.of_face(axis, face));
    if (!wall.fixed || (!pinned && mesh.aperture(axis, face) > 0)) return;
    // A thin wall, with fluid at both centres, lies on the face.
    const double here = center_distance(cell);
    const double share =
        pinned && here > 0 ? greater(here / (here - center_distance(next)), nearest_wall) : 0.5;
    const double apart = share * mesh.gap(axis, face);
    center[axis] += (2 * far - 1) * apart;
    const double hold = mesh.inverse_width(axis, cell) / apart;
    walls.hold += hold;
    walls.value += hold * wall.given(center.x, center.y, time);
  }

  /// The wall's length in a cell, along its normal into the fluid.
  [[nodiscard]] EDDY_KERNEL Point wall_vector(Index cell) const {
    const auto along = [&](Axis axis) -> double {
      return (mesh.aperture(axis, cell + unit(axis)) - mesh.aperture(axis, cell)) *
             mesh.width(other(axis), cell);
    };
    return {along(Axis::x), along(Axis::y)};
  }

  [[nodiscard]] EDDY_KERNEL Point wall_point(Index cell) const {
    const Point normal = wall_vector(cell);
    const double back = length(normal) > 0 ? center_distance(cell) / length(normal) : 0;
    return mesh.center_point(cell) - normal * back;
  }
};

/// Gives each cell that a body has just uncovered the mean of the nearest fluid that it is joined
/// to. `capacity` is still that of the geometry before.
template <class Real>
struct UncoverScalar {
  AnyMesh<Real> mesh;
  Box window;  ///< Of `capacity`.
  FieldView<const Real> capacity;
  FieldView<Real> values;

  struct Mean {
    double sum = 0;
    double weight = 0;
  };

  EDDY_KERNEL void operator()(Index cell) const {
    if (was_wet(cell) || !is_wet(mesh, cell)) return;
    Mean mean;
    gather(cell, mean);
    if (mean.weight == 0) {
      for_each_neighbor(cell, [&](Index next, Real /*open*/) { gather(next, mean); });
    }
    if (mean.weight > 0) values(cell) = static_cast<Real>(mean.sum / mean.weight);
  }

  [[nodiscard]] EDDY_KERNEL bool was_wet(Index cell) const {
    return !window.contains(cell) || capacity(cell) > 0;
  }

  EDDY_KERNEL void gather(Index cell, Mean& mean) const {
    for_each_neighbor(cell, [&](Index next, Real open) {
      if (was_wet(next)) mean = {mean.sum + double{open} * values(next), mean.weight + open};
    });
  }

  template <class Visit>
  EDDY_KERNEL void for_each_neighbor(Index cell, const Visit& visit) const {
    for (int n = 0; n < 4; ++n) {
      const Axis axis = n < 2 ? Axis::x : Axis::y;
      const Real open = mesh.aperture(axis, cell + unit(axis) * (n % 2));
      Index next = cell + unit(axis) * (2 * (n % 2) - 1);
      if (mesh.periodic[axis]) next[axis] = wrapped(next[axis], mesh.cells[axis]);
      if (open > 0 && box_of(mesh.cells).contains(next)) visit(next, open);
    }
  }
};

}  // namespace eddyline
