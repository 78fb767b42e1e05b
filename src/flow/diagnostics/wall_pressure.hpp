// Which wall a cell's pressure acts on.
//
// A step gives each face's solid part the difference of the pressures beside it. Over a whole body
// that adds up to the pressure on its walls. Where a body ends against a side or another body it
// does not: the pressure on the joint is left over, and that of a sliver counts for a whole cell.
#pragma once

#include "compute/patch_mask.hpp"
#include "flow/fields.hpp"
#include "flow/stepping/stage.hpp"
#include "geometry/cut/cut_fields.hpp"

namespace eddyline {

/// Added to a face's impulse, this takes that difference back, and gives the pressure on the walls
/// in each cell to the less open of its two faces. It is for unit area and unit time.
template <class Real>
EDDY_KERNEL inline Real moved_pressure(const CutMesh<Real>& mesh, FieldView<const Real> pressure,
                                       Axis axis, Index face) {
  if (is_on_boundary(mesh, axis, face)) return 0;
  const Real open = mesh.aperture(axis, face);
  const auto share = [&](Index opposite) {
    const Real wall = mesh.aperture(axis, opposite) - open;
    return 1 - open - (is_on_boundary(mesh, axis, opposite) ? wall : greater(wall, Real{0}));
  };
  const Index step = unit(axis);
  const Real ahead = share(face + step) * pressure(face);
  const Real behind = share(face - step) * pressure(face - step);
  return sides_of_face(mesh, axis, face, axis).net(ahead, behind);
}

/// After each use of a pressure or a projection's potential.
template <class Real>
struct MovePressure {
  static constexpr bool has_graded_form = true;

  CutMesh<Real> mesh;
  const Stage<Real>* stage;  ///< Null for a potential, which has its span in it.
  FieldView<const Real> pressure;
  FaceView<Real> impulse;

  EDDY_KERNEL void operator()(Index /*at*/, Plain /*form*/) const {}
  EDDY_KERNEL void operator()(Index /*at*/, Graded /*form*/) const {}
  EDDY_KERNEL void operator()(Index at, Marked /*form*/) const {
    const Real span = stage != nullptr ? stage->stage_dt : 1;
    if (at.j < mesh.cells.ny) impulse.x(at) += span * moved_pressure(mesh, pressure, Axis::x, at);
    if (at.i < mesh.cells.nx) impulse.y(at) += span * moved_pressure(mesh, pressure, Axis::y, at);
  }
};

}  // namespace eddyline
