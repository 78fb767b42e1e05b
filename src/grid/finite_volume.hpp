// The areas and volumes of the finite-volume method: for unit span in a plane flow, and for the
// whole revolution in an axisymmetric one. Stencils take them from here, so they serve both.
//
// A cell is the control volume of pressure and scalars. That of a velocity lies around its face,
// from the centre of one cell to that of the next.
#pragma once

#include "compute/box.hpp"
#include "grid/metric.hpp"

namespace eddyline {

template <class Mesh>
EDDY_KERNEL inline auto face_area(const Mesh& mesh, Axis axis, Index face) {
  return mesh.width(other(axis), face) * mesh.depth(height_of(axis), face);
}

/// In the plane of the grid.
template <class Mesh>
EDDY_KERNEL inline auto cell_area(const Mesh& mesh, Index cell) {
  return mesh.width(Axis::x, cell) * mesh.width(Axis::y, cell);
}

template <class Mesh>
EDDY_KERNEL inline auto cell_volume(const Mesh& mesh, Index cell) {
  return cell_area(mesh, cell) * mesh.depth(Height::center, cell);
}

template <class Mesh, class Real>
EDDY_KERNEL inline Real per_cell_volume(const Mesh& mesh, Index cell, Real amount) {
  return amount * mesh.inverse_width(Axis::x, cell) * mesh.inverse_width(Axis::y, cell) *
         mesh.inverse_depth(Height::center, cell);
}

/// The control volume of the velocity on a face.
template <class Mesh>
EDDY_KERNEL inline auto control_volume(const Mesh& mesh, Axis axis, Index face) {
  return mesh.gap(axis, face) * face_area(mesh, axis, face);
}

/// The depth of its side across `step`, towards the face before it.
template <class Mesh>
EDDY_KERNEL inline auto control_depth(const Mesh& mesh, Axis axis, Index face, Axis step) {
  if (step == Axis::x) return mesh.depth(height_of(axis), face);
  return axis == Axis::x ? mesh.depth(Height::edge, face)
                         : mesh.depth(Height::center, face - unit(Axis::y));
}

/// The area of that side.
template <class Mesh>
EDDY_KERNEL inline auto control_area(const Mesh& mesh, Axis axis, Index face, Axis step) {
  return (step == axis ? mesh.width(other(axis), face) : mesh.gap(axis, face)) *
         control_depth(mesh, axis, face, step);
}

/// Two opposite sides of a control volume. The area of each over the volume is its weight times
/// `scale`. The weights are 1 unless the sides are at different radii.
template <class Real>
struct OppositeSides {
  Real scale;
  Real low_weight = 1;
  Real high_weight = 1;

  /// What unit volume gains from the flux densities along the axis through the two.
  [[nodiscard]] EDDY_KERNEL Real net(Real low, Real high) const {
    return (low * low_weight - high * high_weight) * scale;
  }
  /// What crosses both, whichever way.
  [[nodiscard]] EDDY_KERNEL Real gross(Real low, Real high) const {
    return (low * low_weight + high * high_weight) * scale;
  }
  /// Of the low side if `outward` is −1, and of the high one if it is 1.
  [[nodiscard]] EDDY_KERNEL Real area_over_volume(int outward) const {
    return (outward < 0 ? low_weight : high_weight) * scale;
  }
  /// For flux densities that are given as a multiple.
  [[nodiscard]] EDDY_KERNEL OppositeSides scaled(Real factor) const {
    return {factor * scale, low_weight, high_weight};
  }
};

template <class Mesh>
EDDY_KERNEL inline auto sides_of_cell(const Mesh& mesh, Index cell, Axis step) {
  using Sides = OppositeSides<decltype(mesh.width(step, cell))>;
  if (step == Axis::x) return Sides{mesh.inverse_width(step, cell)};
  return Sides{mesh.inverse_width(step, cell) * mesh.inverse_depth(Height::center, cell),
               mesh.depth(Height::edge, cell), mesh.depth(Height::edge, cell + unit(step))};
}

/// Those across `step`, of the control volume of the velocity along `axis`.
template <class Mesh>
EDDY_KERNEL inline auto sides_of_face(const Mesh& mesh, Axis axis, Index face, Axis step) {
  using Sides = OppositeSides<decltype(mesh.width(step, face))>;
  if (step != axis) return sides_of_cell(mesh, face, step);
  if (step == Axis::x) return Sides{mesh.inverse_gap(axis, face)};
  return Sides{mesh.inverse_gap(axis, face) * mesh.inverse_depth(Height::edge, face),
               mesh.depth(Height::center, face - unit(step)), mesh.depth(Height::center, face)};
}

/// One of the four faces of a cell, numbered as the sides of the domain are.
struct CellFace {
  static constexpr int count = 4;

  Axis axis;
  int outward;  ///< −1 or 1, along the axis.
  Index face;
  Index neighbor;

  EDDY_KERNEL constexpr CellFace(Index cell, int number)
      : axis(number < 2 ? Axis::x : Axis::y),
        outward(2 * (number % 2) - 1),
        face(cell + unit(axis) * (number % 2)),
        neighbor(cell + unit(axis) * outward) {}
};

/// Whether a face lies on a side of the domain that has no neighbour.
template <class Mesh>
EDDY_KERNEL inline bool is_on_boundary(const Mesh& mesh, Axis axis, Index face) {
  return !mesh.periodic[axis] && (face[axis] == 0 || face[axis] == mesh.cells[axis]);
}

}  // namespace eddyline
