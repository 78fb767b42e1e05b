// The kernels of implicit viscosity. For each component, with τ = ν·β·dt, a stage solves
//
//     δ − τ·(∇² − λ)·δ = Δ + ν·span·(∇² − λ)·u,    u* = u + δ
//
// where Δ is what the predictor found without viscosity. The right side is the explicit scheme's,
// so both have the same steady states. Faces that are closed or given are not unknowns; the change
// of a given value reaches the right side through u and its ghosts.
#pragma once

#include "elliptic/level.hpp"
#include "flow/boundary_kernels.hpp"
#include "flow/projection.hpp"

namespace eddyline {

/// The five-point Laplacian of the component along `A`, as in momentum.hpp.
template <Axis A, class Real, class Mesh>
struct ViscousStencil {
  static constexpr Axis B = other(A);

  const Mesh& mesh;
  FieldView<const Real> u;

  /// What a face gains from its neighbours, as far as no thin wall hides them.
  [[nodiscard]] EDDY_KERNEL Real exchange(Index face) const {
    const auto along = [&](Index cell) EDDY_INLINE {
      return (u(cell + unit(A)) - u(cell)) * mesh.inverse_width(A, cell);
    };
    const auto across = [&](Index corner) EDDY_INLINE {
      const Real slope = (u(corner) - u(corner - unit(B))) * mesh.inverse_gap(B, corner);
      return choose(is_thin_wall(mesh, A, corner), Real{0}, slope);
    };
    return (along(face) - along(face - unit(A))) * mesh.inverse_gap(A, face) +
           (across(face + unit(B)) - across(face)) * mesh.inverse_width(B, face);
  }

  /// What it loses to walls that have no face of their own: by λ, and to thin walls.
  [[nodiscard]] EDDY_KERNEL Real friction(Index face) const {
    if constexpr (Mesh::has_walls) {
      const auto thin = [&](Index corner) EDDY_INLINE {
        return choose(is_thin_wall(mesh, A, corner), mesh.inverse_gap(B, corner), Real{0});
      };
      return u(face) * (mesh.wall_rate(A, face) +
                        (thin(face) + thin(face + unit(B))) * mesh.inverse_width(B, face));
    } else {
      return 0;
    }
  }
};

/// A kernel that knows which faces are unknowns.
template <class Real>
struct UnknownsKernel : RimKernel<Real> {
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

  /// Between the face `at` and the one before it along `step`: shared length over distance.
  [[nodiscard]] EDDY_KERNEL Real link(Axis axis, Index at, Axis step) const {
    return step == axis
               ? this->mesh.width(other(axis), at) * this->mesh.inverse_width(axis, at - unit(axis))
               : this->mesh.gap(axis, at) * this->mesh.inverse_gap(step, at);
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

  EDDY_KERNEL void operator()(Index at) const {
    const Real area = face_area(this->mesh, axis, at);
    Real sink = area * this->mesh.wall_rate(axis, at);
    for (int n = 0; n < 2; ++n) {
      const auto step = static_cast<Axis>(n);
      conductances[step](at) = is_joined(at, step) ? this->link(axis, at, step) : 0;
      sink += to_wall(at, step) + to_wall(at + unit(step), step);
    }
    if (!unknowns.contains(at)) return;
    const bool unknown = this->is_unknown(axis, at);
    sinks(at) = unknown ? sink : 0;
    masses(at) = unknown ? area : 0;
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

  EDDY_KERNEL Tally<Real, 0, 1> operator()(Index at) const {
    const RimPlace place(at, this->mesh.cells);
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

  EDDY_KERNEL void finish(const Tally<double, 0, 1>& differs) const {
    *changed = differs[0] > 0 ? 1 : 0;
  }
};

/// Moves the given velocities, and the ghosts that stand for them, the implicit share of the way to
/// their values at the stage's end.
template <class Real>
struct LeadBoundaries : UnknownsKernel<Real> {
  const Stage<Real>* stage;
  FaceView<const Real> predicted;
  FaceView<Real> velocity;

  EDDY_KERNEL void operator()(Index at) const {
    const RimPlace place(at, this->mesh.cells);
    if (this->mesh.periodic[place.normal] || !place.is_corner()) return;
    const Real share = stage->implicit_span * stage->inverse_span;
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

/// 1/τ, which multiplies the masses.
template <class Real>
struct SetInertia {
  const Stage<Real>* stage;
  Real viscosity;
  Real* inertia;

  EDDY_KERNEL void operator()(Index /*at*/) const {
    *inertia = 1 / (viscosity * stage->implicit_span);
  }
};

/// The right side, times −area/τ.
template <class Real, Axis A>
struct MeasureNetForce {
  MeshForms<Real> meshes;
  const Stage<Real>* stage;
  const Real* inertia;
  FieldView<const Real> velocity;
  FieldView<const Real> predicted;
  FieldView<const Real> masses;
  FieldView<Real> right_side;

  template <class Form>
  EDDY_KERNEL void operator()(Index at, Form form) const {
    right_side(at) = -masses(at) * net_force(meshes[form], at);
  }

  template <class Mesh>
  [[nodiscard]] EDDY_KERNEL Real net_force(const Mesh& mesh, Index at) const {
    const ViscousStencil<A, Real, Mesh> stencil{mesh, velocity};
    return (predicted(at) - velocity(at)) * *inertia +
           (stencil.exchange(at) - stencil.friction(at)) * stage->span *
               reciprocal(stage->implicit_span);
  }
};

/// Completes the prediction, and leaves in `velocity` the mean that viscosity has acted on.
template <class Real, Axis A>
struct ApplyIncrement {
  MeshForms<Real> meshes;
  const Stage<Real>* stage;
  Index image;  ///< From a face to its unknown, which at the end of a periodic axis is the first.
  FieldView<const Real> increment;
  FieldView<const Real> masses;
  FieldView<Real> velocity;
  FieldView<Real> predicted;
  FieldView<Real> impulse;

  template <class Form>
  EDDY_KERNEL void operator()(Index at, Form form) const {
    const auto& mesh = meshes[form];
    const Real u = velocity(at);
    const Real delta = increment(at + image);
    const Real inviscid = predicted(at);
    const Real viscous = choose(masses(at + image) > 0, u + delta, inviscid);
    if (mesh.has_walls) impulse(at) += (1 - mesh.aperture(A, at)) * (viscous - inviscid);
    predicted(at) = viscous;
    velocity(at) = u + stage->implicit_span * stage->inverse_span * delta;
  }
};

/// Gives the walls the momentum that viscosity has brought them, and readies the projection.
///
/// The projection alone corrects the pressure as if the fluid had only inertia, which is far too
/// little at wavelengths that viscosity crosses in a stage. The rest is ν times the divergence of
/// the prediction, as in the rotational form of a pressure correction.
template <class Real>
struct FinishDiffusion {
  /// With the whole of it, an error of the pressure at an open boundary would only change its sign.
  static constexpr Real rotational_share = 2.0 / 3;

  MeshForms<Real> meshes;
  Extent cells;
  const Stage<Real>* stage;
  Real viscosity;
  FaceView<const Real> mean_velocity;
  FaceView<const Real> predicted;
  FieldView<Real> pressure;
  FaceView<Real> impulse;
  FaceView<Real> conductances;

  template <class Form>
  EDDY_KERNEL void operator()(Index at, Form form) const {
    const auto& mesh = meshes[form];
    const Real divergence =
        net_outflow<Real>(mesh, at, {predicted.x(at), predicted.y(at)},
                          {predicted.x(at.i + 1, at.j), predicted.y(at.i, at.j + 1)}) *
        mesh.inverse_width(Axis::x, at) * mesh.inverse_width(Axis::y, at);
    const bool is_cell = greater(at.i - cells.nx, at.j - cells.ny) < 0;
    pressure(at) -= rotational_share * viscosity * stage->implicit_span * stage->inverse_span *
                    choose(is_cell, divergence, Real{0});
    rub<Axis::x>(mesh, at);
    rub<Axis::y>(mesh, at);
  }

  template <Axis A, class Mesh>
  EDDY_KERNEL void rub(const Mesh& mesh, Index at) const {
    if constexpr (Mesh::has_walls) {
      const ViscousStencil<A, Real, Mesh> stencil{mesh, mean_velocity[A]};
      impulse[A](at) +=
          viscosity * stage->span *
          choose(mesh.aperture(A, at) > 0, stencil.friction(at), stencil.exchange(at));
      conductances[A](at) = conductance(mesh, A, at, viscosity * stage->implicit_span);
    }
  }
};

}  // namespace eddyline
