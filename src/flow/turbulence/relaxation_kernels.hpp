// Steps in pseudo-time towards a steady state, each as long as its own cell allows. The fluid is
// made compressible on the way (Chorin, 1967), so no equation is solved for the pressure:
//
//     δp = −outflow/(7·Σ conductances),    q ← (1 − 1/N)·q + δp
//     u += dt·(1.55·R − 0.55·R before − ∇(p + δp + 2.5·q))
//
// N is the cells along the grid. δp and q damp short and long sound waves, and the longest decide
// how soon a flow settles. At a steady state both are 0, and R = ∇p as in time.
#pragma once

#include "flow/turbulence/stage_kernels.hpp"

namespace eddyline {

template <class Real>
struct PseudoTime {
  Real speed;  ///< The least that a step allows for, as in still fluid.
  Real kept;   ///< 1 − 1/N

  template <class Mesh>
  [[nodiscard]] EDDY_KERNEL Real step(const Mesh& mesh, Index at, Real stiffness) const {
    constexpr Real courant = Real(0.35);
    const Real closeness = mesh.inverse_width(Axis::x, at) + mesh.inverse_width(Axis::y, at);
    return courant * reciprocal(stiffness + speed * closeness);
  }

  /// A little more than Adams and Bashforth's, which makes central advection stable.
  static constexpr Real lead = Real(0.55);

  EDDY_KERNEL static Real extrapolated(Real now, Real before) {
    return now + lead * (now - before);
  }
};

template <class Real>
struct RelaxPressure {
  static constexpr bool has_graded_form = true;

  TurbulentMeshes<Real> meshes;
  const PseudoTime<Real>* pace;
  FaceView<const Real> velocity;
  FaceView<const Real> conductance;
  FieldView<const Real> blown;  ///< Less the volume that walls give each cell in unit time.
  FieldView<Real> pressure;
  FieldView<Real> recent;  ///< q
  FieldView<Real> acting;

  template <class Form>
  EDDY_KERNEL void operator()(Index cell, Form form) const {
    const auto& mesh = meshes[form];
    const auto flux = [&](Axis axis, Index face) EDDY_INLINE {
      return mesh.aperture(axis, face) * velocity[axis](face) * face_area(mesh, axis, face);
    };
    const Index right = cell + unit(Axis::x);
    const Index top = cell + unit(Axis::y);
    Real outflow =
        (flux(Axis::x, right) - flux(Axis::x, cell)) + (flux(Axis::y, top) - flux(Axis::y, cell));
    if constexpr (std::is_same_v<Form, Marked>) outflow += blown(cell);
    const Real all =
        (conductance.x(cell) + conductance.x(right)) + (conductance.y(cell) + conductance.y(top));
    const Real rise = choose(all > 0, outflow / choose(all > 0, -7 * all, Real{1}), Real{0});
    const Real sum = pace->kept * recent(cell) + rise;
    const Real now = pressure(cell) + rise;
    pressure(cell) = now;
    recent(cell) = sum;
    acting(cell) = now + (rise + Real(2.5) * sum);
  }
};

template <class Real, Axis A>
struct RelaxVelocity : TurbulentKernel<Real> {
  const PseudoTime<Real>* pace;
  FieldView<const Real> acceleration;
  FieldView<const Real> pressure;
  FieldView<Real> tendency;
  FieldView<Real> conductance;
  FieldView<Real> next;

  template <class Form>
  EDDY_KERNEL void operator()(Index face, Form form) const {
    const auto& mesh = this->meshes[form];
    const TurbulentChange<Real> change = this->template of_velocity<A>(mesh, face);
    const Real own = this->velocity[A](face);
    const Real damping = this->stage->dissipation.linear_damping;
    const Real now = change.tendency + acceleration(face) - damping * own;
    const Real open = mesh.aperture(A, face);
    const Real dt = choose(open > 0, pace->step(mesh, face, change.stiffness + damping), Real{0});
    const Real closeness = mesh.inverse_gap(A, face);
    const Real gradient = (pressure(face) - pressure(face - unit(A))) * closeness;
    const Real due = dt * (PseudoTime<Real>::extrapolated(now, tendency(face)) - gradient);
    const Real rounded = own + due;
    next(face) = rounded;
    // The next step makes up for the rounding, at which a slow mode would come to a halt.
    const Real lost = due - (rounded - own);
    tendency(face) = now - lost * reciprocal(choose(dt > 0, PseudoTime<Real>::lead * dt, Real{1}));
    conductance(face) = dt * open * face_area(mesh, A, face) * closeness;
  }
};

template <class Real>
struct RelaxWorking : TurbulentKernel<Real> {
  const PseudoTime<Real>* pace;
  FieldView<Real> tendency;
  FieldView<Real> change;

  template <class Form>
  EDDY_KERNEL void operator()(Index cell, Form form) const {
    const auto& mesh = this->meshes[form];
    const auto [now, stiffness] = this->of_working(mesh, cell);
    change(cell) =
        pace->step(mesh, cell, stiffness) * PseudoTime<Real>::extrapolated(now, tendency(cell));
    tendency(cell) = now;
  }
};

/// Draws the velocity towards its own recent mean (Åkervik and others, 2006), which changes no
/// steady state. The waves in a laminar separation bubble would otherwise feed on their own sound.
template <class Real>
struct DampWaves {
  Real share;  ///< Of their difference, by which each moves towards the other.
  FaceView<Real> mean;
  FaceView<Real> velocity;

  EDDY_KERNEL void operator()(Index at) const {
    const PerAxis<Real> swing{velocity.x(at) - mean.x(at), velocity.y(at) - mean.y(at)};
    velocity.x(at) -= share * swing.x;
    velocity.y(at) -= share * swing.y;
    mean.x(at) += share * swing.x;
    mean.y(at) += share * swing.y;
  }
};

/// The cut cells' displacement, on all of the grid.
template <class Real>
struct CopyDisplacement {
  AnyMesh<Real> mesh;
  FieldView<Real> to;

  EDDY_KERNEL void operator()(Index cell) const { to(cell) = mesh.displacement(cell); }
};

}  // namespace eddyline
