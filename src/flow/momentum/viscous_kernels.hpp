// The kernels of implicit viscosity. For each component, with τ = ν·β·dt, a stage solves
//
//     δ − τ·(∇² − λ)·δ = Δ + ν·span·(∇² − λ)·u,    u* = u + δ
//
// where Δ is what the predictor found without viscosity. The right side is the explicit scheme's,
// so both have the same steady states. Faces that are closed or given are not unknowns; the change
// of a given value reaches the right side through u and its ghosts.
#pragma once

#include <cmath>

#include "flow/pressure/projection_kernels.hpp"

namespace eddyline {

/// The divergence of the stress on the component along `A`, over the reference viscosity.
template <Axis A, class Real, class Mesh, class Viscosity = UniformViscosity<Real>>
struct ViscousStencil {
  static constexpr Axis B = other(A);

  const Mesh& mesh;
  FieldView<const Real> u;
  Viscosity viscosity;

  /// What a face gains from its neighbours, as far as no thin wall hides them.
  [[nodiscard]] EDDY_KERNEL Real exchange(Index face) const {
    const ViscousStress<A, Real, Mesh, Viscosity> stress{mesh, 1, viscosity};
    const auto normal = [&](Index cell)
                            EDDY_INLINE { return stress.normal(cell, u(cell), u(cell + unit(A))); };
    const auto shear = [&](Index corner) EDDY_INLINE {
      const Real open = stress.shear(corner, u(corner - unit(B)), u(corner));
      return choose(is_thin_wall(mesh, A, corner), Real{0}, open);
    };
    return sides_of_face(mesh, A, face, A).net(-normal(face - unit(A)), -normal(face)) +
           sides_of_face(mesh, A, face, B).net(-shear(face), -shear(face + unit(B))) -
           stress.hoop(face, u(face));
  }

  /// What it would lose to walls at rest.
  [[nodiscard]] EDDY_KERNEL Real friction(Index face) const {
    if constexpr (Mesh::has_walls) {
      return u(face) * friction_rate<Real>(mesh, A, face, viscosity);
    } else {
      return 0;
    }
  }
};

/// 1/τ, which multiplies the masses.
template <class Real>
struct SetInertia {
  const Stage<Real>* stage;
  Real* inertia;

  EDDY_KERNEL void operator()(Index /*at*/) const {
    *inertia = 1 / (stage->dissipation.viscosity * stage->implicit_dt);
  }
};

/// The right side, times −area/τ.
template <class Real, Axis A, class Viscosity>
struct MeasureNetForce {
  static constexpr bool has_graded_form = true;
  /// The solve for a flow that has died away to less than this would be lost in underflow.
  static constexpr Real negligible = sizeof(Real) == sizeof(float) ? 1e-25 : 1e-100;

  MeshForms<Real> meshes;
  const Stage<Real>* stage;
  const Real* inertia;
  FieldView<const Real> velocity;
  FieldView<const Real> predicted;
  FieldView<const Real> masses;
  FieldView<Real> right_side;
  Viscosity viscosity;

  template <class Form>
  EDDY_KERNEL void operator()(Index at, Form form) const {
    const Real force = masses(at) * net_force(meshes[form], at);
    right_side(at) = choose(std::abs(force) < negligible, Real{0}, -force);
  }

  template <class Mesh>
  [[nodiscard]] EDDY_KERNEL Real net_force(const Mesh& mesh, Index at) const {
    const ViscousStencil<A, Real, Mesh, Viscosity> stencil{mesh, velocity, viscosity};
    return (predicted(at) - velocity(at)) * *inertia +
           (stencil.exchange(at) - stencil.friction(at)) * stage->stage_dt *
               reciprocal(stage->implicit_dt);
  }
};

/// Completes the prediction, and leaves in `velocity` the mean that viscosity has acted on.
template <class Real, Axis A>
struct ApplyIncrement {
  static constexpr bool has_graded_form = true;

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
    velocity(at) = u + stage->implicit_dt * stage->inverse_stage_dt * delta;
  }
};

/// Gives the walls the momentum that viscosity has brought them, and corrects the pressure.
///
/// The projection alone corrects the pressure as if the fluid had only inertia, which is far too
/// little at wavelengths that viscosity crosses in a stage. The rest is ν times the divergence of
/// the prediction, as in the rotational form of a pressure correction.
template <class Real, class Viscosity>
struct FinishDiffusion {
  static constexpr bool has_graded_form = true;
  /// With the whole of it, an error of the pressure at an open boundary would only change its sign.
  static constexpr Real rotational_share = 2.0 / 3;

  MeshForms<Real> meshes;
  Extent cells;
  const Stage<Real>* stage;
  FaceView<const Real> mean_velocity;
  FaceView<const Real> predicted;
  FieldView<Real> pressure;
  FaceView<Real> impulse;
  Viscosity viscosity;

  template <class Form>
  EDDY_KERNEL void operator()(Index at, Form form) const {
    const auto& mesh = meshes[form];
    const Real divergence = per_cell_volume(
        mesh, at,
        net_outflow<Real>(mesh, at, {predicted.x(at), predicted.y(at)},
                          {predicted.x(at.i + 1, at.j), predicted.y(at.i, at.j + 1)}));
    const bool is_cell = greater(at.i - cells.nx, at.j - cells.ny) < 0;
    pressure(at) -= rotational_share * stage->dissipation.viscosity * stage->implicit_dt *
                    stage->inverse_stage_dt *
                    choose(is_cell, viscosity.at_center(at) * divergence, Real{0});
    apply_wall_friction<Axis::x>(mesh, at);
    apply_wall_friction<Axis::y>(mesh, at);
  }

  template <Axis A, class Mesh>
  EDDY_KERNEL void apply_wall_friction(const Mesh& mesh, Index at) const {
    if constexpr (Mesh::has_walls) {
      const ViscousStencil<A, Real, Mesh, Viscosity> stencil{mesh, mean_velocity[A], viscosity};
      impulse[A](at) +=
          stage->dissipation.viscosity * stage->stage_dt *
          choose(mesh.aperture(A, at) > 0, stencil.friction(at), stencil.exchange(at));
    }
  }
};

}  // namespace eddyline
