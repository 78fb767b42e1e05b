// The first half of a stage: everything but the change in pressure, for both components at once.
//
//     Δ = dt·(γ·R + ζ·R of the stage before) − span·∇p,    u* = w·(u + Δ)
//
// w is the mobility of momentum.hpp. Of Δ, the fluid in a face's control volume gains only
// aperture·(u* − u); the rest is the impulse on the wall. If walls move, w is left to
// wall_kernels.hpp.
#pragma once

#include "flow/momentum.hpp"
#include "flow/stage.hpp"

namespace eddyline {

/// `Number` is the stage's, from 0: the first has no earlier R to read, and the last none to keep.
template <class Real, int Number>
struct PredictVelocity {
  static constexpr int registers = 16 * sizeof(Real);

  MeshForms<Real> meshes;
  const Stage<Real>* stage;
  Transport<Real> transport;
  Real drag;
  bool walls_move;
  FaceView<const Real> acceleration;
  FaceView<const Real> velocity;
  FieldView<const Real> pressure;
  FaceView<Real> rate;
  FaceView<Real> predicted;
  FaceView<Real> impulse;       ///< Per unit area, summed over the step. Only near walls.
  FaceView<Real> conductances;  ///< Of the pressure solve. They change only near walls.

  template <class Form>
  EDDY_KERNEL void operator()(Index at, Form form) const {
    const Stage<Real> now = *stage;
    // Both are worked out before either is stored, so that they share their loads.
    const Terms x = terms<Axis::x>(meshes[form], now, at);
    const Terms y = terms<Axis::y>(meshes[form], now, at);
    store<Axis::x>(meshes[form], now, at, x);
    store<Axis::y>(meshes[form], now, at, y);
  }

  struct Terms {
    Real before;
    Real rate;
    Real change;
    Real wall_rate;  ///< What walls gain besides the rest of the change.
  };

  template <Axis A, class Mesh>
  [[nodiscard]] EDDY_KERNEL Terms terms(const Mesh& mesh, const Stage<Real>& now, Index at) const {
    const Index behind = at - unit(A);
    const Real u = velocity[A](at);
    const Real forcing = acceleration[A](at) - drag * u;
    const auto moved = MomentumStencil<A, Real, Mesh>(mesh, velocity, transport).at(at);
    const Real gradient = (pressure(at) - pressure(behind)) * mesh.inverse_gap(A, at);
    Real change = now.gamma_dt * (moved.rate + forcing) - now.span * gradient;
    if (Number > 0) change += now.zeta_dt * rate[A](at);
    // The forcing acts on the fluid alone, so a body in a fluid under gravity feels its buoyancy.
    const Real share = mesh.share_before(A, at);
    const Real solid = share * mesh.solid(behind) + (1 - share) * mesh.solid(at);
    return {u, moved.rate + forcing, change, moved.into_thin_walls - solid * forcing};
  }

  template <Axis A, class Mesh>
  EDDY_KERNEL void store(const Mesh& mesh, const Stage<Real>& now, Index at,
                         const Terms& step) const {
    const Real viscous_span = transport.viscosity * now.span;
    const Real w = choose(walls_move, Real{1}, mobility(mesh, A, at, viscous_span));
    if constexpr (Mesh::has_walls) {
      const Real open = mesh.aperture(A, at);
      const Real taken = choose(walls_move, step.change + flux_through(mesh, A, at, step.before),
                                (1 - open * w) * step.change + open * (1 - w) * step.before) +
                         now.weight * step.wall_rate;
      if (!walls_move) conductances[A](at) = conductance(mesh, A, at, viscous_span);
      impulse[A](at) = Number > 0 ? impulse[A](at) + taken : taken;
    }
    if (Number < stage_count - 1) rate[A](at) = step.rate;
    predicted[A](at) = w * (step.before + step.change);
  }
};

}  // namespace eddyline
