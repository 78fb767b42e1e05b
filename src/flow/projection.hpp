// The second half of a stage: take the divergence out of the predicted velocity.
//
// A solve works in fields that hold nothing while it lasts, which saves a fifth of a flow's memory.
#pragma once

#include "compute/jobs.hpp"
#include "elliptic/poisson.hpp"
#include "flow/flow_setup.hpp"
#include "flow/projection_kernels.hpp"
#include "geometry/cut_cells.hpp"
#include "grid/fused_rim.hpp"

namespace eddyline {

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

  void coarsen(Direct direct) { poisson_.coarsen(direct); }
  void learn_from(const Projection& other) { poisson_.learn_from(other.poisson_); }
  /// For walls that roam. It only queues kernels.
  void coarsen_around_walls() { poisson_.coarsen_around(geometry_->mask()); }

  /// A single correction, with no look at what it leaves. It overwrites `spare` first.
  void correct_once(const Projected<Real>& fields, FaceView<Real> spare) {
    measure_outflow(fields.predicted, spare);
    // A boundary face needs only the ghost that its own thread fills. What else reads one is a
    // ghost of the velocity, which is filled next.
    fuses_rim<Backend> ? poisson_.cycle_without_ghosts() : poisson_.cycle();
    backend_->for_each(setup_->grid.corners(), geometry_->mask(),
                       RimFirst<CorrectVelocity<Real>, FillPotentialGhosts<Real>>{
                           correction_of(fields),
                           {fuses_rim<Backend>, setup_->grid.extent(), poisson_.ghost_filler()}});
  }

  /// To the tolerance. It overwrites `spare`, in the cells and one ring around them. Walls that
  /// roam leave far more divergence in the patches that they have `swept` than there is elsewhere.
  void project(const Projected<Real>& fields, FieldView<Real> spare,
               const Array<Box, Backend>* swept) {
    measure_outflow(fields.predicted, fields.velocity);
    poisson_.cycle(swept);
    correct_and_judge(fields, true);
    finish(fields, spare);
  }

  /// The corrections that a solve needs after its first, if any.
  void finish(const Projected<Real>& fields, FieldView<Real> spare) {
    backend_->repeat_while(&status_.data()->unfinished, [&] {
      backend_->for_each(setup_->grid.corners(),
                         CopyFaces<Real>{fields.velocity, fields.predicted});
      measure_outflow(fields.predicted, fields.velocity);
      poisson_.conjugate_cycle(&status_.data()->corrections, spare);
      correct_and_judge(fields, false);
    });
  }

  /// Integrates, and reports all solves since the last report. If the velocity is from
  /// correct_once() in the stage `unjudged`, that counts as the first correction of a solve.
  [[nodiscard]] Reduction<IntegrateAndReport<Real>> measurement(const Integrate<Real>& integrate,
                                                                const Stage<Real>* unjudged) {
    return {setup_->grid.corners(),
            geometry_->mask(),
            {integrate, judge_of(unjudged, true), unjudged != nullptr, report_.data()}};
  }
  [[nodiscard]] const SolveStatus& report() const { return report_[0]; }

 private:
  void measure_outflow(FaceView<const Real> velocity, FaceView<Real> spare) {
    poisson_.work_in(spare.x, spare.y);
    backend_->for_each(setup_->grid.cells(), geometry_->mask(),
                       MeasureOutflow<Real>{geometry_->forms(), velocity, poisson_.right_side()});
  }

  [[nodiscard]] CorrectVelocity<Real> correction_of(const Projected<Real>& fields) const {
    return {fields, geometry_->forms(), static_cast<Real>(setup_->fluid.viscosity),
            poisson_.correction()};
  }

  [[nodiscard]] JudgeSolve<Real> judge_of(const Stage<Real>* stage, bool first) {
    return {setup_->grid.extent(), stage, setup_->solver.tolerance, first, status_.data()};
  }

  void correct_and_judge(const Projected<Real>& fields, bool first) {
    backend_->reduce(setup_->grid.corners(), geometry_->mask(),
                     CorrectAndJudge<Real>{correction_of(fields), judge_of(fields.stage, first)});
  }

  Backend* backend_;
  const FlowSetup* setup_;
  const CutCells<Backend, Real>* geometry_;
  Poisson<Backend, Real> poisson_;
  Array<SolveStatus, Backend> status_;
  Pinned<SolveStatus, Backend> report_;
};

}  // namespace eddyline
