// The viscous part of a stage, taken implicitly: a Helmholtz solve for each component's increment.
// viscous_kernels.hpp has the equations.
#pragma once

#include <algorithm>
#include <cmath>

#include "elliptic/helmholtz.hpp"
#include "flow/boundary/boundaries.hpp"
#include "flow/momentum/viscous_kernels.hpp"
#include "flow/momentum/viscous_links.hpp"
#include "grid/face_grid.hpp"

namespace eddyline {

/// The viscous solves of a step.
struct ViscousStatus {
  int cycles = 0;
  int failures = 0;
};

template <class Real>
struct CountViscousSolves {
  PerAxis<const HelmholtzStatus<Real>*> solves;
  int most_cycles;
  ViscousStatus* status;

  EDDY_KERNEL void operator()(Index /*at*/) const {
    status->cycles += solves.x->cycles + solves.y->cycles;
    status->failures += greater(solves.x->cycles, solves.y->cycles) >= most_cycles ? 1 : 0;
  }
};

/// Hands the step's record to the host, and starts the next one.
struct ReportViscousSolves {
  ViscousStatus* status;
  ViscousStatus* report;

  EDDY_KERNEL void operator()(Index /*at*/) const {
    *report = *status;
    *status = {};
  }
};

template <class Backend, class Real>
class ImplicitViscosity {
 public:
  ImplicitViscosity(Backend& backend, const FlowSetup& setup,
                    const CutCells<Backend, Real>& geometry, Boundaries<Backend, Real>& boundaries,
                    const FlowFields<Backend, Real>& state)
      : backend_(&backend),
        setup_(&setup),
        geometry_(&geometry),
        boundaries_(&boundaries),
        inertia_(backend, 1),
        sides_changed_(backend, 1),
        pressure_rise_(backend, boundary_box(setup.grid.extent())),
        status_(backend, 1),
        report_(backend, 1),
        x_(backend, grid_of_faces(setup.grid, Axis::x), inertia_.data()),
        y_(backend, grid_of_faces(setup.grid, Axis::y), inertia_.data()) {
    link(state);
  }

  /// Queues the equations for the walls as they stand.
  void link(const FlowFields<Backend, Real>& state) {
    for (const Axis axis : {Axis::x, Axis::y}) {
      Solver& solver = solver_of(axis);
      backend_->for_each(Box{{}, unknowns(axis).end + Index{1, 1}},
                         LinkUnknowns<Real>{sides(), axis, unknowns(axis), solver.conductances(),
                                            solver.sinks(), solver.masses(), geometry_->mask()});
    }
    link_to_sides(state);
    coarsen();
  }

  /// For steps of up to a few times `typical_dt`, or of the explicit limit if that is 0. Returns
  /// whether recorded solves are void.
  bool suit(double typical_dt) {
    const double reach =
        setup_->fluid.rheology ? HUGE_VAL : 2 * std::sqrt(setup_->fluid.viscosity * typical_dt);
    const bool has_x_changed = x_.turn_back_beyond(reach);
    return y_.turn_back_beyond(reach) || has_x_changed;
  }

  /// Adds viscosity to a prediction that has none, and whose boundary faces are set. The state's
  /// velocity is spent; the projection writes it anew.
  template <class Viscosity>
  void diffuse(const Stage<Real>* stage, FaceView<Real> predicted, FlowFields<Backend, Real>& state,
               FaceView<Real> impulse, Viscosity viscosity) {
    const Grid& grid = setup_->grid;
    const FaceView<Real> velocity = state.velocity.view();
    follow_open_sides(state);
    if (boundaries_->vary_in_time()) {
      backend_->for_each(boundary_box(grid.extent()),
                         LeadBoundaries<Real>{sides(), stage, predicted, state.pressure.view(),
                                              velocity, pressure_rise_.view()});
    }
    backend_->for_each(row_of(1), SetInertia<Real>{stage, inertia_.data()});
    backend_->side_by_side(
        {[&] { solve<Axis::x>(stage, velocity.x, predicted.x, impulse.x, viscosity); },
         [&] { solve<Axis::y>(stage, velocity.y, predicted.y, impulse.y, viscosity); }});
    backend_->for_each(row_of(1), CountViscousSolves<Real>{{x_.status(), y_.status()},
                                                           TakeHelmholtzStep<Real>::most_cycles,
                                                           status_.data()});
    // A body's faces on a side of the domain have ghosts for neighbours.
    if (!setup_->bodies.empty()) boundaries_->fill_ghosts(state);
    backend_->for_each(
        grid.corners(), geometry_->mask(),
        FinishDiffusion<Real, Viscosity>{geometry_->forms(), grid.extent(), stage, velocity,
                                         predicted, state.pressure.view(), impulse, viscosity});
    if (boundaries_->vary_in_time()) {
      backend_->for_each(boundary_box(grid.extent()),
                         PushOpenFaces<Real>{sides(), stage, pressure_rise_.view(), predicted});
    }
  }

  /// Queues the report of all solves since the last one.
  void measure() {
    backend_->for_each(row_of(1), ReportViscousSolves{status_.data(), report_.data()});
  }

  void add_to(StepReport& report) const {
    report.cycles += report_->cycles;
    report.converged = report.converged && report_->failures == 0;
  }

 private:
  using Solver = Helmholtz<Backend, Real>;

  Solver& solver_of(Axis axis) { return axis == Axis::x ? x_ : y_; }
  UnknownsKernel<Real> sides() { return {boundaries_->sides()}; }

  [[nodiscard]] Box unknowns(Axis axis) const {
    const Grid& grid = setup_->grid;
    return {{}, grid.cells().end + unit(axis) * (grid[axis].periodic() ? 0 : 1)};
  }

  /// What a solve leaves is a share of one stage's change, and not of the velocity. At the usual
  /// tolerances this keeps it below the error of the step itself.
  [[nodiscard]] double reduction() const { return std::sqrt(setup_->solver.tolerance); }

  void coarsen() {
    x_.coarsen();
    y_.coarsen();
  }

  void link_to_sides(const FlowFields<Backend, Real>& state) {
    backend_->reduce(boundary_box(setup_->grid.extent()),
                     LinkToSides<Real>{sides(),
                                       state.velocity.view(),
                                       {x_.conductances(), y_.conductances()},
                                       sides_changed_.data()});
  }

  /// The loop turns once if fluid now enters elsewhere than before, and otherwise not at all. With
  /// losses, coarsening only queues kernels, so it can be recorded.
  void follow_open_sides(const FlowFields<Backend, Real>& state) {
    if (std::ranges::none_of(setup_->boundaries, is_open, &Boundary::type)) return;
    link_to_sides(state);
    backend_->repeat_while(sides_changed_.data(), [&] {
      coarsen();
      link_to_sides(state);
    });
  }

  template <Axis A, class Viscosity>
  void solve(const Stage<Real>* stage, FieldView<Real> velocity, FieldView<Real> predicted,
             FieldView<Real> impulse, Viscosity viscosity) {
    Solver& solver = solver_of(A);
    backend_->for_each(unknowns(A), geometry_->mask(),
                       MeasureNetForce<Real, A, Viscosity>{
                           geometry_->forms(), stage, inertia_.data(), velocity, predicted,
                           solver.masses(), solver.right_side(), viscosity});
    solver.solve(reduction());
    const auto apply = [&](Box faces, Index image) {
      backend_->for_each(
          faces, geometry_->mask(),
          ApplyIncrement<Real, A>{geometry_->forms(), stage, image, solver.solution(),
                                  solver.masses(), velocity, predicted, impulse});
    };
    apply(unknowns(A), {});
    if (!setup_->grid[A].periodic()) return;
    const Index period = unit(A) * setup_->grid[A].cells();
    apply({period, unknowns(A).end + unit(A)}, period * -1);
  }

  Backend* backend_;
  const FlowSetup* setup_;
  const CutCells<Backend, Real>* geometry_;
  Boundaries<Backend, Real>* boundaries_;
  Array<Real, Backend> inertia_;
  Array<int, Backend> sides_changed_;
  Field<Real, Backend> pressure_rise_;  // over the stage, on the boundary
  Array<ViscousStatus, Backend> status_;
  Pinned<ViscousStatus, Backend> report_;
  Solver x_;
  Solver y_;
};

}  // namespace eddyline
