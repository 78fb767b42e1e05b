// Advection in the cells along a wall with a given value.
//
// In a liquid the scalar's layer is thin, and it varies across these cells far more than along
// them. A face must then carry the value at its own distance from the wall, and not that of a
// cell which lies nearer or farther: the difference would mix the layer as a diffusivity of u·h
// does. And since the fluid is faster farther out, that distance is the mean by flux.
#pragma once

#include <cmath>

#include "flow/scalars/scalar_stencil.hpp"

namespace eddyline {

/// Finds what each face carries by that, beyond what the stencil has it carry. It reads no ghosts
/// but those of a periodic axis.
template <class Real>
struct CarryWallLayer : ScalarKernel<Real> {
  static constexpr bool has_graded_form = true;

  FieldView<const Real> standoff;
  FieldView<const Real> values;
  FaceView<Real> more;

  EDDY_KERNEL void operator()(Index /*at*/, Plain /*form*/) const {}
  EDDY_KERNEL void operator()(Index /*at*/, Graded /*form*/) const {}
  EDDY_KERNEL void operator()(Index at, Marked /*form*/) const {
    if (at.j < this->meshes.cut.cells.ny) more.x(at) = more_through(Axis::x, at);
    if (at.i < this->meshes.cut.cells.nx) more.y(at) = more_through(Axis::y, at);
  }

  /// How the values around a cell differ from its own.
  struct Surroundings {
    Real slope = 0;  ///< Away from the wall.
    Real lowest = 0;
    Real highest = 0;
  };

  [[nodiscard]] EDDY_KERNEL Real more_through(Axis axis, Index face) const {
    const CutScalarMesh<Real>& mesh = this->meshes.cut;
    const Index before = face - unit(axis);
    const Real u = this->velocity[axis](face);
    Index cell = u > 0 ? before : face;
    const Real size = greater(mesh.width(Axis::x, cell), mesh.width(Axis::y, cell));
    if (standoff(cell) == 0 || standoff(cell) > size || u == 0) return 0;
    const bool is_by_side =
        !mesh.periodic[axis] && (face[axis] <= 1 || face[axis] >= mesh.cells[axis] - 1);
    const CutFace cut(mesh, axis, face);
    if (is_by_side || !cut.has_wet_end() || standoff(before) == 0 || standoff(face) == 0) return 0;

    const auto usual = this->stencil(mesh, values).through(axis, face);
    const Real usual_standoff = this->stencil(mesh, standoff).through(axis, face).value;
    const auto rise = static_cast<Real>(greater(cut.high, 0.0) - greater(cut.low, 0.0));
    const auto middle = static_cast<Real>(cut.standoff);
    const Real sheared = clamped(1 - mesh.wall_velocity(axis, face) / u, Real{-1}, Real{1});
    const Real own_standoff = middle + sheared * square(rise) / (12 * middle);

    if (mesh.periodic[axis]) cell[axis] = wrapped(cell[axis], mesh.cells[axis]);
    const Surroundings around = surroundings_of(cell);
    const Real usual_change = usual.value - values(cell);
    // Within these bounds, each new value is still a mean of old ones and the wall's.
    const Real bound = lesser(around.highest, -around.lowest);
    const Real change =
        clamped(usual_change + around.slope * (own_standoff - usual_standoff), -bound, bound);
    return usual.flux * (change - usual_change);
  }

  [[nodiscard]] EDDY_KERNEL Surroundings surroundings_of(Index cell) const {
    const CutScalarMesh<Real>& mesh = this->meshes.cut;
    Surroundings around;
    Real squares = 0;
    const auto add = [&](Real difference, Real farther, Real weight) {
      around = {around.slope + weight * difference * farther, lesser(around.lowest, difference),
                greater(around.highest, difference)};
      squares += weight * square(farther);
    };
    Real open = 0;
    for (int n = 0; n < CellFace::count; ++n) {
      const auto [axis, outward, face, next] = CellFace(cell, n);
      const Real passage = mesh.passage(axis, face);
      open += passage;
      if (passage > 0 && standoff(next) > 0 && !is_on_boundary(mesh, axis, face))
        add(values(next) - values(cell), standoff(next) - standoff(cell), passage);
    }
    if (mesh.walls(cell).hold > 0)
      add(mesh.rise_to_wall(cell, values(cell)), -standoff(cell), 4 - open);
    around.slope = squares > 0 ? around.slope / squares : 0;
    return around;
  }
};

}  // namespace eddyline
