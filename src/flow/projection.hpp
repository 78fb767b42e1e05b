// The second half of a stage: take the divergence out of the predicted velocity.
//
//     ∇·(aperture·w·∇ψ) = ∇·(flux of u*),    u = u* − w·∇ψ,    p += ψ / span
#pragma once

#include <cmath>
#include <cstdint>

#include "elliptic/poisson.hpp"
#include "flow/flow_setup.hpp"
#include "flow/momentum.hpp"
#include "flow/stage.hpp"
#include "geometry/cut_cells.hpp"

namespace eddyline {

/// The running record of a step's pressure solves. Kernels keep it, so the host need not wait.
struct SolveStatus {
  int unfinished = 0;   ///< The current solve wants another correction.
  int corrections = 0;  ///< In the current solve.
  int since_best = 0;   ///< Corrections since the divergence was last at its least.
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
    return (mesh.aperture(axis, cell + unit(axis)) * high[axis] -
            mesh.aperture(axis, cell) * low[axis]) *
           mesh.width(other(axis), cell);
  };
  const Real outflow = along(Axis::x) + along(Axis::y);
  return Mesh::has_walls ? outflow + mesh.displacement(cell) : outflow;
}

template <class Real>
struct MeasureOutflow {
  MeshForms<Real> meshes;
  FaceView<const Real> velocity;
  FieldView<Real> outflow;

  template <class Form>
  EDDY_KERNEL void operator()(Index at, Form form) const {
    outflow(at) = net_outflow<Real>(meshes[form], at, {velocity.x(at), velocity.y(at)},
                                    {velocity.x(at.i + 1, at.j), velocity.y(at.i, at.j + 1)});
  }
};

template <class Real>
struct SetConductances {
  AnyMesh<Real> mesh;
  Real viscous_span;
  FaceView<Real> conductances;

  EDDY_KERNEL void operator()(Index /*at*/, Plain /*form*/) const {}
  EDDY_KERNEL void operator()(Index at, Marked /*form*/) const { (*this)(at); }
  EDDY_KERNEL void operator()(Index at) const {
    conductances.x(at) = conductance(mesh, Axis::x, at, viscous_span);
    conductances.y(at) = conductance(mesh, Axis::y, at, viscous_span);
  }
};

/// Applies a correction, measures the divergence that is left, and decides whether to go on.
template <class Real>
struct CorrectVelocity {
  enum Maximum : std::uint8_t { outflow_speed, speed_squared, maxima };

  /// Limits on a solve. Thin-walled mazes take about a hundred corrections.
  static constexpr int most_corrections = 2000;
  static constexpr int patience = 100;
  /// A flow that has died away to this share of its peak speed is at rest.
  static constexpr double at_rest = 1e-6;

  MeshForms<Real> meshes;
  Extent cells;
  const Stage<Real>* stage;
  Real viscosity;
  double tolerance;
  bool first;  ///< Of its solve.
  FieldView<const Real> potential;
  FaceView<const Real> predicted;
  FaceView<Real> velocity;
  FieldView<Real> pressure;
  FaceView<Real> impulse;
  SolveStatus* status;

  template <class Form>
  EDDY_KERNEL Tally<Real, 0, maxima> operator()(Index at, Form form) const {
    const auto& mesh = meshes[form];
    const Real viscous_span = viscosity * stage->implicit_span;
    const auto gradient = [&](Axis axis, Index face) EDDY_INLINE {
      return (potential(face) - potential(face - unit(axis))) * mesh.inverse_gap(axis, face);
    };
    const auto corrected = [&](Axis axis, Index face) EDDY_INLINE {
      return predicted[axis](face) -
             mobility(mesh, axis, face, viscous_span) * gradient(axis, face);
    };
    const auto taken = [&](Axis axis) EDDY_INLINE {
      return (mesh.aperture(axis, at) * mobility(mesh, axis, at, viscous_span) - 1) *
             gradient(axis, at);
    };
    const PerAxis<Real> low{corrected(Axis::x, at), corrected(Axis::y, at)};
    const PerAxis<Real> high{corrected(Axis::x, at + unit(Axis::x)),
                             corrected(Axis::y, at + unit(Axis::y))};
    const Real outflow = std::abs(net_outflow(mesh, at, low, high)) *
                         lesser(mesh.inverse_width(Axis::x, at), mesh.inverse_width(Axis::y, at));
    const Real new_pressure = pressure(at) + potential(at) * stage->inverse_span;
    if (mesh.has_walls) {
      impulse.x(at) += taken(Axis::x);
      impulse.y(at) += taken(Axis::y);
    }
    velocity.x(at) = low.x;
    velocity.y(at) = low.y;
    pressure(at) = new_pressure;

    const bool is_cell = greater(at.i - cells.nx, at.j - cells.ny) < 0;
    const Real speed = (square(low.x + high.x) + square(low.y + high.y)) *
                       choose(is_wet(mesh, at), Real{0.25}, Real{0});
    return {{choose(is_cell, outflow, Real{0}), choose(is_cell, speed, Real{0})}};
  }

  EDDY_KERNEL void finish(const Tally<double, 0, maxima>& largest) const {
    SolveStatus now = *status;
    now.max_speed = std::sqrt(largest[speed_squared]);
    now.peak_speed = greater(now.peak_speed, now.max_speed);
    const double speed =
        greater(now.max_speed, greater(stage->least_speed, at_rest * now.peak_speed));
    now.divergence = speed > 0 ? largest[outflow_speed] / speed : 0;
    now.corrections = first ? 1 : now.corrections + 1;
    ++now.cycles;
    const bool improved = first || largest[outflow_speed] < now.best;
    now.best = improved ? largest[outflow_speed] : now.best;
    now.since_best = improved ? 0 : now.since_best + 1;
    const bool missed = now.divergence > tolerance;
    const bool hopeless = now.corrections >= most_corrections || now.since_best >= patience;
    now.unfinished = missed && !hopeless ? 1 : 0;
    now.failures += missed && hopeless ? 1 : 0;
    *status = now;
  }
};

/// Hands the step's record to the host, and starts the next one.
struct ReportSolves {
  SolveStatus* status;
  SolveStatus* report;

  EDDY_KERNEL void operator()(Index /*at*/) const {
    *report = *status;
    status->cycles = 0;
    status->failures = 0;
  }
};

struct SetPeakSpeed {
  double speed;
  SolveStatus* status;

  EDDY_KERNEL void operator()(Index /*at*/) const { status->peak_speed = speed; }
};

template <class Backend, class Real>
class Projection {
 public:
  Projection(Backend& backend, const FlowSetup& setup, const CutCells<Backend, Real>& geometry)
      : backend_(&backend),
        setup_(&setup),
        geometry_(&geometry),
        poisson_(backend, setup.grid),
        status_(backend, 1),
        report_(backend, 1) {}

  [[nodiscard]] FaceView<Real> conductances() { return poisson_.conductances(); }

  /// Sets the conductance of every face as if none were on a boundary.
  void set_conductances(double viscous_span) {
    backend_->for_each(
        setup_->grid.corners(),
        SetConductances<Real>{geometry_->mesh(), static_cast<Real>(viscous_span), conductances()});
  }

  /// The same near walls. With no span, that is for a projection that takes no time.
  void set_friction(double viscous_span) {
    backend_->for_each(
        geometry_->window(), geometry_->mask(),
        SetConductances<Real>{geometry_->mesh(), static_cast<Real>(viscous_span), conductances()});
  }

  void set_peak_speed(double speed) {
    backend_->for_each(row_of(1), SetPeakSpeed{speed, status_.data()});
  }

  void coarsen() { poisson_.coarsen(); }
  /// For walls that roam. It only queues kernels.
  void coarsen_around_walls() { poisson_.coarsen_around(geometry_->mask()); }

  /// Makes `predicted` divergence-free, as the state's velocity. Walls that roam leave far more
  /// divergence in the patches that they have `swept` than there is elsewhere.
  void project(const Stage<Real>* stage, FaceView<Real> predicted, FlowState<Backend, Real>& state,
               FaceView<Real> impulse, const Array<Box, Backend>* swept) {
    const Grid& grid = setup_->grid;
    const auto measure_outflow = [&] {
      backend_->for_each(
          grid.cells(), geometry_->mask(),
          MeasureOutflow<Real>{geometry_->forms(), predicted, poisson_.right_side()});
    };
    const auto correct = [&](bool first) {
      backend_->reduce(grid.corners(), geometry_->mask(),
                       CorrectVelocity<Real>{geometry_->forms(), grid.extent(), stage,
                                             static_cast<Real>(setup_->fluid.viscosity),
                                             setup_->solver.tolerance, first, poisson_.correction(),
                                             predicted, state.velocity.view(),
                                             state.pressure.view(), impulse, status_.data()});
    };

    measure_outflow();
    poisson_.cycle(swept);
    correct(true);
    backend_->repeat_while(&status_.data()->unfinished, [&] {
      backend_->for_each(grid.corners(), CopyFaces<Real>{state.velocity.view(), predicted});
      measure_outflow();
      poisson_.conjugate_cycle(&status_.data()->corrections);
      correct(false);
    });
  }

  /// Queues the report of all solves since the last one.
  void measure() { backend_->for_each(row_of(1), ReportSolves{status_.data(), report_.data()}); }
  [[nodiscard]] const SolveStatus& report() const { return report_[0]; }

 private:
  Backend* backend_;
  const FlowSetup* setup_;
  const CutCells<Backend, Real>* geometry_;
  Poisson<Backend, Real> poisson_;
  Array<SolveStatus, Backend> status_;
  Pinned<SolveStatus, Backend> report_;
};

}  // namespace eddyline
