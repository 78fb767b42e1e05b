// How the unknowns of implicit viscosity are tied to one another, to walls and to the boundaries.
// The links must be those of viscous_stress.hpp and of the ghosts, or long steps would be unstable.
#pragma once

#include "elliptic/multigrid/level.hpp"
#include "flow/boundary/boundary_kernels.hpp"

namespace eddyline {

/// A kernel that knows which faces are unknowns.
template <class Real>
struct UnknownsKernel : BoundaryKernel<Real> {
  /// Whether a face lies beyond a side that is not periodic.
  [[nodiscard]] EDDY_KERNEL bool is_outside(Axis axis, Index face) const {
    const auto beyond = [&](Axis along) {
      const int count = this->mesh.cells[along] + (along == axis ? 1 : 0);
      return !this->mesh.periodic[along] && (face[along] < 0 || face[along] >= count);
    };
    return beyond(Axis::x) || beyond(Axis::y);
  }

  [[nodiscard]] EDDY_KERNEL bool is_unknown(Axis axis, Index face) const {
    if (is_outside(axis, face) || this->mesh.aperture(axis, face) == 0) return false;
    const bool low = face[axis] == 0;
    if (this->mesh.periodic[axis] || !(low || face[axis] == this->mesh.cells[axis])) return true;
    const PerAxis<Side> sides{low ? Side::left : Side::right, low ? Side::bottom : Side::top};
    const int along = wrapped(face[other(axis)], this->mesh.cells[other(axis)]);
    return is_open(this->faces(along, static_cast<int>(sides[axis])).type);
  }

  /// Between the face `at` and the one before it along `step`: viscosity times shared area
  /// over distance.
  [[nodiscard]] EDDY_KERNEL Real link(Axis axis, Index at, Axis step) const {
    const ViscosityField<Real> viscosity = viscosity_of(this->mesh);
    const Index cell = at - unit(axis);
    return control_area(this->mesh, axis, at, step) *
           (step == axis ? viscosity.at_center(cell) * this->mesh.inverse_width(axis, cell)
                         : viscosity.at_corner(at) * this->mesh.inverse_gap(step, at));
  }
};

/// Writes one component's equations, but for the sides that it runs along. A launch over the
/// corners of `unknowns`.
template <class Real>
struct LinkUnknowns : UnknownsKernel<Real> {
  Axis axis;
  Box unknowns;
  Conductances<Real> conductances;
  FieldView<Real> sinks;
  FieldView<Real> masses;
  PatchMask mask;

  EDDY_KERNEL void operator()(Index at) const {
    const Real volume = control_volume(this->mesh, axis, at);
    Real sink = volume * this->mesh.friction(axis, at);
    if (axis == Axis::y)
      sink += volume * viscosity_of(this->mesh).at_face(axis, at) *
              square(this->mesh.curvature(Height::edge, at));
    const bool is_clear = is_far_from_walls(at);
    for (int n = 0; n < 2; ++n) {
      const auto step = static_cast<Axis>(n);
      conductances[step](at) = is_clear || is_joined(at, step) ? this->link(axis, at, step) : 0;
      if (!is_clear) sink += to_wall(at, step) + to_wall(at + unit(step), step);
    }
    if (!unknowns.contains(at)) return;
    const bool unknown = is_clear || this->is_unknown(axis, at);
    sinks(at) = unknown ? sink : 0;
    masses(at) = unknown ? volume : 0;
  }

  /// Such a face and all its neighbours are unknowns.
  [[nodiscard]] EDDY_KERNEL bool is_far_from_walls(Index at) const {
    if (!box_of(this->mesh.cells).grown(-2).contains(at)) return false;
    return mask.mark(at) == PatchMask::plain || mask.mark(at) == PatchMask::graded;
  }

  [[nodiscard]] EDDY_KERNEL bool is_joined(Index at, Axis step) const {
    return this->is_unknown(axis, at) && this->is_unknown(axis, at - unit(step)) &&
           (step == axis || !is_thin_wall(this->mesh, axis, at));
  }

  [[nodiscard]] EDDY_KERNEL Real to_wall(Index at, Axis step) const {
    const bool leaves = this->is_outside(axis, at) || this->is_outside(axis, at - unit(step));
    return leaves || is_joined(at, step) ? 0 : this->link(axis, at, step);
  }
};

/// Ties each component to the sides that it runs along, as its ghosts do. On an open boundary that
/// goes by where fluid enters, so it tells whether anything has changed.
template <class Real>
struct LinkToSides : UnknownsKernel<Real> {
  FaceView<const Real> velocity;
  PerAxis<Conductances<Real>> conductances;
  int* changed;

  EDDY_KERNEL Accumulator<Real, 0, 1> operator()(Index at) const {
    const BoundaryPlace place(at, this->mesh.cells);
    const bool has_face = this->mesh.periodic[place.tangent] ? place.is_face() : place.is_corner();
    if (this->mesh.periodic[place.normal] || !has_face) return {};
    if (!this->is_unknown(place.tangent, place.cell(0))) return {};
    const Ghost ghost = this->ghost_at(at, velocity);
    const Real to_ghost = this->link(place.tangent, place.face(0), place.normal);
    Real hold = ghost == Ghost::at_rest ? to_ghost : 0;
    if (ghost == Ghost::no_slip) hold = 2 * to_ghost;
    Real& stored = conductances[place.tangent][place.normal](place.face(0));
    const Real differs = stored == hold ? 0 : 1;
    stored = hold;
    return {{differs}};
  }

  EDDY_KERNEL void finish(const Accumulator<double, 0, 1>& differs) const {
    *changed = differs[0] > 0 ? 1 : 0;
  }
};

/// Moves the given velocities, and the ghosts that stand for them, the implicit share of the way to
/// their values at the stage's end. Notes how far the given pressures rise.
template <class Real>
struct LeadBoundaries : UnknownsKernel<Real> {
  const Stage<Real>* stage;
  FaceView<const Real> predicted;
  FieldView<const Real> pressure;
  FaceView<Real> velocity;
  FieldView<Real> rise;

  EDDY_KERNEL void operator()(Index at) const {
    const BoundaryPlace place(at, this->mesh.cells);
    if (this->mesh.periodic[place.normal] || !place.is_corner()) return;
    if (is_open(this->faces(at).type)) {
      rise(at) = this->open_pressure(at, velocity, true) -
                 (pressure(place.cell(-1)) + pressure(place.cell(0))) / 2;
    }
    const Real share = stage->implicit_dt * stage->inverse_stage_dt;
    if (place.is_face() && this->faces(at).type == BoundaryType::inflow) {
      Real& u = velocity[place.normal](place.face(0));
      u += share * (predicted[place.normal](place.face(0)) - u);
    }
    if (this->is_unknown(place.tangent, place.cell(0)) &&
        this->ghost_at(at, velocity) == Ghost::no_slip) {
      const FieldView<Real> u = velocity[place.tangent];
      Real& ghost = u(place.cell(-1));
      ghost += share * (2 * this->values(at).tangential - u(place.cell(0)) - ghost);
    }
  }
};

/// Adds what the rise of a given pressure does to its own faces. The projection spreads that
/// exactly, but viscosity would smear it first, so the predictor works with the pressure before the
/// rise.
template <class Real>
struct PushOpenFaces : BoundaryKernel<Real> {
  const Stage<Real>* stage;
  FieldView<const Real> rise;
  FaceView<Real> predicted;

  EDDY_KERNEL void operator()(Index at) const {
    const BoundaryPlace place(at, this->mesh.cells);
    if (!place.is_face() || !is_open(this->faces(at).type)) return;
    const Index face = place.face(0);
    predicted[place.normal](face) +=
        place.inward * stage->stage_dt * 2 * rise(at) * this->mesh.inverse_gap(place.normal, face) *
        mobility(this->mesh, place.normal, face, stage->dissipation.viscosity * stage->implicit_dt);
  }
};

}  // namespace eddyline
