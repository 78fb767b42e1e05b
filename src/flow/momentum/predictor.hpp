// The first half of a stage: everything but the change in pressure, for both components at once.
//
//     Δ = dt·(γ·R + ζ·R of the stage before) − stage_dt·∇p,    u* = U + w·(u + Δ − U)
//
// w is the mobility of viscous_stress.hpp, and U the wall's velocity. Of Δ, the fluid in a face's
// control volume gains only aperture·(u* − u); the rest is the impulse on the wall. If walls move,
// w is left to wall_kernels.hpp.
#pragma once

#include "flow/medium/medium_view.hpp"
#include "flow/momentum/momentum_stencil.hpp"
#include "flow/stepping/stage.hpp"

namespace eddyline {

/// `Number` is an int, or a constant of one where loops must have no branches.
template <class Real, class Number, class Medium = UniformMedium<Real>>
struct PredictVelocity {
  static constexpr int registers = many_registers<Real>;
  static constexpr int strip = strip_rows<Real>;
  static constexpr bool has_graded_form = true;

  /// The stage's, from 0: the first starts the impulse anew, and the last has no R to keep.
  Number number;
  MeshForms<Real> meshes;
  const Stage<Real>* stage;
  bool walls_move;
  FaceView<const Real> acceleration;
  FaceView<const Real> velocity;
  FieldView<const Real> pressure;
  FaceView<const Real> earlier_tendency;  ///< Any finite field in the first stage, whose ζ is 0.
  FaceView<Real> tendency;
  FaceView<Real> predicted;
  FaceView<Real> impulse;  ///< Per unit area, summed over the step. Only near walls.
  Medium medium;

  struct Terms {
    Real before;
    Real tendency;
    Real change;
    Real wall_rate;  ///< What walls gain besides the rest of the change.
  };

  EDDY_KERNEL void prefetch(Index at) const {
    velocity.x.prefetch(at);
    velocity.y.prefetch(at);
    pressure.prefetch(at);
    if (number == 0) return;
    earlier_tendency.x.prefetch(at);
    earlier_tendency.y.prefetch(at);
  }

  /// Both are worked out before either is stored, so that they share their loads.
  template <class Form>
  [[nodiscard]] EDDY_KERNEL PerAxis<Terms> evaluate(Index at, Form form) const {
    return {terms<Axis::x>(meshes[form], *stage, at), terms<Axis::y>(meshes[form], *stage, at)};
  }

  template <class Form>
  EDDY_KERNEL void store(Index at, Form form, const PerAxis<Terms>& step) const {
    const Stage<Real> now = *stage;
    store<Axis::x>(meshes[form], now, at, step.x);
    store<Axis::y>(meshes[form], now, at, step.y);
  }

  template <Axis A, class Mesh>
  [[nodiscard]] EDDY_KERNEL Terms terms(const Mesh& mesh, const Stage<Real>& now, Index at) const {
    const Index behind = at - unit(A);
    const Real u = velocity[A](at);
    Real forcing = acceleration[A](at) - now.dissipation.linear_damping * u;
    const MomentumChange<Real> moved = medium.template change<A>(mesh, velocity, now.transport, at);
    if constexpr (Medium::varies && Mesh::has_walls) forcing += medium.drive[A](at);
    const Real earlier = earlier_tendency[A](at);
    const Real gradient = (pressure(at) - pressure(behind)) * mesh.inverse_gap(A, at);
    const Real change =
        now.gamma_dt * (moved.tendency + forcing) + now.zeta_dt * earlier - now.stage_dt * gradient;
    // The forcing acts on the fluid alone, so a body in a fluid under gravity feels its buoyancy.
    const Real share = mesh.share_before(A, at);
    const Real solid = share * mesh.solid(behind) + (1 - share) * mesh.solid(at);
    return {u, moved.tendency + forcing, change, moved.into_walls - solid * forcing};
  }

  template <Axis A, class Mesh>
  EDDY_KERNEL void store(const Mesh& mesh, const Stage<Real>& now, Index at,
                         const Terms& step) const {
    const Real nu_dt = now.transport.viscosity * now.stage_dt;
    const Real w = choose(walls_move, Real{1}, mobility<false>(mesh, A, at, nu_dt));
    Real u = w * (step.before + step.change);
    if constexpr (Mesh::has_walls) {
      const Real open = mesh.aperture(A, at);
      const Real wall = mesh.wall_velocity(A, at);
      u += (1 - w) * wall;
      const Real taken =
          choose(walls_move, step.change + flux_through(mesh, A, at, step.before),
                 (1 - open * w) * step.change + open * (1 - w) * (step.before - wall)) +
          now.weight * step.wall_rate;
      impulse[A](at) = number > 0 ? impulse[A](at) + taken : taken;
    }
    if (number < stage_count - 1) tendency[A](at) = step.tendency;
    predicted[A](at) = u;
  }
};

}  // namespace eddyline
