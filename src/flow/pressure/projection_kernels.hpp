// The kernels that take the divergence out of a predicted velocity.
//
//     ∇·(aperture·w·∇ψ) = ∇·(flux of u*),    u = u* − w·∇ψ,    p += ψ / stage_dt
#pragma once

#include <cmath>
#include <type_traits>

#include "compute/accumulator.hpp"
#include "elliptic/conjugate.hpp"
#include "flow/diagnostics/integrals.hpp"
#include "flow/momentum/viscous_stress.hpp"
#include "flow/stepping/stage.hpp"

namespace eddyline {

/// The running record of a step's pressure solves. Kernels keep it, so the host need not wait.
struct SolveStatus {
  int unfinished = 0;   ///< The current solve wants another correction.
  int corrections = 0;  ///< In the current solve.
  int since_best = 0;   ///< Corrections since the divergence was last at its least.
  float scale = 1;      ///< Of the divergence that is left.
  double best = 0;
  double divergence = 0;
  double max_speed = 0;
  double peak_speed = 0;  ///< Over the whole run.
  int cycles = 0;         ///< In this step.
  int failures = 0;       ///< Solves of this step that gave up.
};

/// A cell's net outflow, from the velocities on its low and high faces along each axis.
template <class Real, class Mesh>
EDDY_KERNEL inline Real net_outflow(const Mesh& mesh, Index cell, PerAxis<Real> low,
                                    PerAxis<Real> high) {
  const auto along = [&](Axis axis) EDDY_INLINE {
    const Index next = cell + unit(axis);
    const Real leaving = mesh.aperture(axis, next) * high[axis];
    const Real entering = mesh.aperture(axis, cell) * low[axis];
    if (axis == Axis::x) return (leaving - entering) * face_area(mesh, axis, cell);
    return (leaving * mesh.depth(Height::edge, next) - entering * mesh.depth(Height::edge, cell)) *
           mesh.width(Axis::x, cell);
  };
  const Real outflow = along(Axis::x) + along(Axis::y);
  return Mesh::has_walls ? outflow + mesh.displacement(cell) : outflow;
}

template <class Real, class Mesh>
struct Outflow {
  Mesh mesh;
  FaceView<const Real> velocity;

  EDDY_KERNEL Real operator()(Index at) const {
    return net_outflow<Real>(mesh, at, {velocity.x(at), velocity.y(at)},
                             {velocity.x(at.i + 1, at.j), velocity.y(at.i, at.j + 1)});
  }
};

template <class Real>
struct ComputeDivergence {
  static constexpr int strip = strip_rows<Real>;
  static constexpr bool has_graded_form = true;

  MeshForms<Real> meshes;
  FaceView<const Real> velocity;
  FieldView<Real> outflow;

  template <class Form>
  [[nodiscard]] EDDY_KERNEL Real evaluate(Index at, Form form) const {
    return Outflow<Real, decltype(meshes[form])>{meshes[form], velocity}(at);
  }

  template <class Form>
  EDDY_KERNEL void store(Index at, Form /*form*/, Real value) const {
    outflow(at) = value;
  }
};

/// The fields that a projection reads and writes. The two velocities may be one, if it is not
/// checked.
template <class Real>
struct Projected {
  const Stage<Real>* stage;
  FaceView<Real> predicted;
  FaceView<Real> velocity;
  FieldView<Real> pressure;
  FaceView<Real> impulse;
  FieldView<Real> potential;
};

/// Where a step's last projection leaves the pressure of its own stage, beside the next step's.
template <class Real>
struct StagePressure {
  const Stage<Real>* stage;
  FieldView<const Real> potential;
  FieldView<const Real> before;
  FieldView<Real> after;

  [[nodiscard]] EDDY_KERNEL Real corrected(Index at) const {
    return before(at) + potential(at) * reciprocal(stage->stage_dt);
  }
  EDDY_KERNEL void operator()(Index at) const { after(at) = corrected(at); }
};

template <class Real>
struct CorrectVelocity : Projected<Real> {
  static constexpr int strip = strip_rows<Real>;
  static constexpr bool has_graded_form = true;

  MeshForms<Real> meshes;

  struct Corrected {
    PerAxis<Real> velocity;
    Real pressure;
  };

  template <class Form>
  [[nodiscard]] EDDY_KERNEL Corrected evaluate(Index at, Form form) const {
    return {{corrected(meshes[form], Axis::x, at), corrected(meshes[form], Axis::y, at)},
            this->pressure(at) + this->potential(at) * this->stage->inverse_stage_dt};
  }

  template <class Form>
  EDDY_KERNEL void store(Index at, Form form, const Corrected& now) const {
    const auto& mesh = meshes[form];
    const auto taken = [&](Axis axis) EDDY_INLINE {
      return (mesh.aperture(axis, at) * give(mesh, axis, at) - 1) * gradient(mesh, axis, at);
    };
    if constexpr (std::is_same_v<Form, Marked>) {
      const PerAxis<Real> impulse_now{this->impulse.x(at) + taken(Axis::x),
                                      this->impulse.y(at) + taken(Axis::y)};
      this->impulse.x(at) = impulse_now.x;
      this->impulse.y(at) = impulse_now.y;
    }
    this->velocity.x(at) = now.velocity.x;
    this->velocity.y(at) = now.velocity.y;
    this->pressure(at) = now.pressure;
  }

  template <class Mesh>
  [[nodiscard]] EDDY_KERNEL Real corrected(const Mesh& mesh, Axis axis, Index face) const {
    return this->predicted[axis](face) - give(mesh, axis, face) * gradient(mesh, axis, face);
  }

  template <class Mesh>
  [[nodiscard]] EDDY_KERNEL Real gradient(const Mesh& mesh, Axis axis, Index face) const {
    return (this->potential(face) - this->potential(face - unit(axis))) *
           mesh.inverse_gap(axis, face);
  }

  template <class Mesh>
  [[nodiscard]] EDDY_KERNEL Real give(const Mesh& mesh, Axis axis, Index face) const {
    return mobility(mesh, axis, face,
                    this->stage->dissipation.viscosity * this->stage->implicit_dt);
  }
};

template <class Real>
struct CorrectAndKeepPressure {
  static constexpr int strip = strip_rows<Real>;
  static constexpr bool has_graded_form = true;

  CorrectVelocity<Real> correction;
  StagePressure<Real> pressure;

  struct Corrected {
    typename CorrectVelocity<Real>::Corrected flow;
    Real stage_pressure;
  };

  template <class Form>
  [[nodiscard]] EDDY_KERNEL Corrected evaluate(Index at, Form form) const {
    return {correction.evaluate(at, form), pressure.corrected(at)};
  }

  template <class Form>
  EDDY_KERNEL void store(Index at, Form form, const Corrected& now) const {
    correction.store(at, form, now.flow);
    pressure.after(at) = now.stage_pressure;
  }
};

/// Decides from the divergence that a correction has left whether its solve must go on.
template <class Real>
struct CheckConvergence {
  /// Limits on a solve. Thin-walled mazes take about a hundred corrections.
  static constexpr int most_corrections = 2000;
  static constexpr int patience = 100;
  /// A flow that has died away to this share of its peak speed is at rest.
  static constexpr double at_rest = 1e-6;

  Extent cells;
  const Stage<Real>* stage;
  double tolerance;
  bool first;  ///< Correction of its solve.
  SolveStatus* status;

  /// A cell's net outflow as a speed, and the square of its own speed.
  template <class Mesh>
  [[nodiscard]] EDDY_KERNEL Accumulator<Real, 0, 2> evidence(const Mesh& mesh, Index at,
                                                             PerAxis<Real> low,
                                                             PerAxis<Real> high) const {
    const Real outflow = std::abs(net_outflow(mesh, at, low, high)) *
                         mesh.inverse_depth(Height::center, at) *
                         lesser(mesh.inverse_width(Axis::x, at), mesh.inverse_width(Axis::y, at));
    const bool is_cell = greater(at.i - cells.nx, at.j - cells.ny) < 0;
    // By the fluxes, since what squirts from a closing gap has no bound.
    const auto twice = [&](Axis axis) EDDY_INLINE {
      return mesh.aperture(axis, at) * low[axis] +
             mesh.aperture(axis, at + unit(axis)) * high[axis];
    };
    const Real speed = (square(twice(Axis::x)) + square(twice(Axis::y))) * Real{0.25};
    return {{choose(is_cell, outflow, Real{0}), choose(is_cell, speed, Real{0})}};
  }

  /// The status, given the largest of each.
  [[nodiscard]] EDDY_KERNEL SolveStatus verdict(double outflow, double speed_squared) const {
    SolveStatus now = *status;
    now.max_speed = std::sqrt(speed_squared);
    now.peak_speed = greater(now.peak_speed, now.max_speed);
    const double speed =
        greater(now.max_speed, greater(stage->least_speed, at_rest * now.peak_speed));
    now.divergence = speed > 0 ? outflow / speed : 0;
    now.scale = scale_for(outflow);
    now.corrections = first ? 1 : now.corrections + 1;
    ++now.cycles;
    const bool improved = first || outflow < now.best;
    now.best = improved ? outflow : now.best;
    now.since_best = improved ? 0 : now.since_best + 1;
    const bool missed = now.divergence > tolerance;
    const bool hopeless = now.corrections >= most_corrections || now.since_best >= patience;
    now.unfinished = missed && !hopeless ? 1 : 0;
    now.failures += missed && hopeless ? 1 : 0;
    return now;
  }
};

template <class Real>
struct CorrectAndCheck {
  static constexpr int registers = 16 * sizeof(Real);
  static constexpr bool has_graded_form = true;

  CorrectVelocity<Real> correction;
  CheckConvergence<Real> check;

  template <class Form>
  EDDY_KERNEL Accumulator<Real, 0, 2> operator()(Index at, Form form) const {
    const auto& mesh = correction.meshes[form];
    const auto now = correction.evaluate(at, form);
    const PerAxis<Real> high{correction.corrected(mesh, Axis::x, at + unit(Axis::x)),
                             correction.corrected(mesh, Axis::y, at + unit(Axis::y))};
    const Accumulator<Real, 0, 2> left = check.evidence(mesh, at, now.velocity, high);
    correction.store(at, form, now);
    return left;
  }

  EDDY_KERNEL void finish(const Accumulator<double, 0, 2>& largest) const {
    *check.status = check.verdict(largest[0], largest[1]);
  }
};

/// The last look at a step's velocity. It hands the record of the solves to the host, and starts
/// the next one unless a solve is still to go on.
template <class Real>
struct IntegrateAndReport {
  static constexpr int registers = many_registers<Real>;
  static constexpr int strip = strip_rows<Real>;
  static constexpr bool has_graded_form = true;

  Integrate<Real> integrate;
  CheckConvergence<Real> check;
  bool checks;  ///< Whether the last correction is still to be checked.
  SolveStatus* report;

  template <class Form>
  EDDY_KERNEL Accumulator<Real, 4, 4> operator()(Index at, Form form) const {
    const FaceView<const Real>& u = integrate.velocity;
    const Accumulator<Real, 4, 2> own = integrate(at, form);
    const Accumulator<Real, 0, 2> left = check.evidence(
        integrate.meshes[form], at, {u.x(at), u.y(at)}, {u.x(at.i + 1, at.j), u.y(at.i, at.j + 1)});
    return {{own[0], own[1], own[2], own[3], own[4], own[5], left[0], left[1]}};
  }

  EDDY_KERNEL void finish(const Accumulator<double, 4, 4>& total) const {
    SolveStatus now = checks ? check.verdict(total[6], total[7]) : *check.status;
    integrate.finish({{total[0], total[1], total[2], total[3], total[4], total[5]}});
    *report = now;
    if (now.unfinished == 0) now.cycles = now.failures = 0;
    *check.status = now;
  }
};

/// Tells whether the last solve gave up, and if so strikes that from the record.
struct TakeBackFailure {
  double tolerance;
  SolveStatus* status;
  bool* has_failed;

  EDDY_KERNEL void operator()(Index /*at*/) const {
    *has_failed = status->divergence > tolerance;
    if (*has_failed) --status->failures;
  }
};

struct SetPeakSpeed {
  double speed;
  SolveStatus* status;

  EDDY_KERNEL void operator()(Index /*at*/) const { status->peak_speed = speed; }
};

}  // namespace eddyline
