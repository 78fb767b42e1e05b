// The second half of a stage: take the divergence out of the predicted velocity.
// projection_kernels.hpp has the equations.
#pragma once

#include <cstdint>

#include <utility>

#include "compute/jobs.hpp"
#include "flow/diagnostics/wall_pressure.hpp"
#include "flow/pressure/closed_regions.hpp"
#include "flow/pressure/pressure_matrix.hpp"
#include "flow/pressure/projection_kernels.hpp"
#include "grid/fused_boundary.hpp"

namespace eddyline {

/// Which correction of its solve has yet to be checked.
enum class PendingCheck : std::uint8_t { none, first, second };

template <class Backend, class Real>
class Projection {
 public:
  /// The arguments must outlive it.
  Projection(Domain<Backend, Real>& domain, Boundaries<Backend, Real>& boundaries,
             FlowFields<Backend, Real>& state)
      : matrix(domain, boundaries),
        regions(domain.backend, domain.setup.grid, domain.geometry, domain.layout),
        backend_(&domain.backend),
        domain_(&domain),
        geometry_(&domain.geometry),
        state_(&state),
        status_(*backend_, 1),
        report_(*backend_, 1),
        has_failed_(*backend_, 1) {}

  /// Whether the walls' impulses take the pressure of each stage, as wall_pressure.hpp has it.
  /// Otherwise that of the step's end stands for the whole step.
  [[nodiscard]] bool moves_pressure(bool implicit) const {
    return implicit || domain_->walls_may_touch();
  }
  /// For the pressure with which a stage has predicted.
  void move_pressure(const StageFields<Real>& stage) {
    if (moves_pressure(stage.is_implicit)) move(stage.values, stage.pressure, stage.impulse);
  }

  void project(const StageFields<Real>& stage) {
    switch (stage.correction) {
      case Correction::none:
        return;
      case Correction::one_cycle:
        solve(stage, stage.from);
        return correct(correction_of(stage));
      case Correction::last_cycle:
        return correct_last(stage, stage.from, stage.pressure);
      case Correction::to_tolerance:
        if (stage.is_implicit || has_porous_zones(domain_->setup))
          matrix.set_friction(stage.values);
        matrix.follow_zones();
        converge(stage, moves_pressure(stage.is_implicit), domain_->swept());
        if (domain_->walls_may_enclose()) retry(stage);
        if (stage.is_last()) pin();
    }
  }

  /// To the tolerance. Walls that move through the grid leave far more divergence in the patches
  /// that they have `swept` than there is elsewhere.
  void converge(const StageFields<Real>& stage, bool moves_pressure,
                const Array<Box, Backend>* swept) {
    const int sweeps = stage.slack > 1 ? 4 : 8;  // with fewer, solves take more cycles
    solve(stage, stage.to, {swept, sweeps});
    matrix.solver().fill_ghosts();
    correct_and_check(stage, true, moves_pressure);
    backend_->repeat_while(&status_.data()->unfinished,
                           [&] { correct_further(stage, 1, moves_pressure); });
  }

  // Few steps with two projections need these two, and a loop in a GPU's graph costs as much as
  // three kernels even if it never turns. So the host starts them, once it has seen the divergence.

  void correct_again(StageFields<Real> last) {
    const FaceView<Real> scratch = std::exchange(last.predicted, last.to);
    correct_last(last, scratch, state_->pressure.view());
  }

  void correct_to_tolerance(const StageFields<Real>& last) {
    const FieldView<Real> of_stage = state_->pressure.view();
    backend_->repeat_while(&status_.data()->unfinished, [&] {
      correct_further(last, 2, false);
      backend_->for_each(grid().cells(),
                         StagePressure<Real>{last.values, last.potential, of_stage, of_stage});
    });
    pin();
  }

  /// Holds the mean pressure of each closed region at 0.
  void pin() { regions.pin(state_->pressure.view(), state_->next_pressure.view()); }

  /// Queues what must follow any projections but those of a step that has only two.
  void keep_pressure() {
    backend_->for_each(state_->pressure.box(),
                       CopyValues<Real>{state_->pressure.view(), state_->next_pressure.view()});
  }

  void set_peak_speed(double speed) {
    backend_->for_each(row_of(1), SetPeakSpeed{speed, status_.data()});
  }

  /// Integrates, and reports all solves since the last report. It makes the check that is pending.
  [[nodiscard]] Reduction<IntegrateAndReport<Real>> measurement(const Integrate<Real>& integrate,
                                                                const Stage<Real>* last_stage,
                                                                PendingCheck pending) {
    return {grid().corners(),
            geometry_->mask(),
            {integrate, check_of(last_stage, pending == PendingCheck::first),
             pending != PendingCheck::none, report_.data()}};
  }
  [[nodiscard]] const SolveStatus& report() const { return report_[0]; }

  PressureMatrix<Backend, Real> matrix;
  ClosedRegions<Backend, Real> regions;

 private:
  [[nodiscard]] const Grid& grid() const { return domain_->setup.grid; }

  /// The first correction. It overwrites `scratch`.
  void solve(const StageFields<Real>& stage, FaceView<Real> scratch,
             RoughPatches<Backend> swept = {}) {
    const auto mesh = geometry_->forms()[Graded{}];
    matrix.solver().work_in(scratch.x, scratch.y, stage.potential);
    matrix.solver().solve_once(
        Outflow<Real, decltype(mesh)>{mesh, stage.predicted},
        [&] { compute_divergence(stage.predicted); }, swept);
  }

  /// It also leaves the stage's own pressure in the state, which was `before`.
  void correct_last(const StageFields<Real>& stage, FaceView<Real> scratch,
                    FieldView<const Real> before) {
    solve(stage, scratch);
    correct(CorrectAndKeepPressure<Real>{
        correction_of(stage), {stage.values, stage.potential, before, state_->pressure.view()}});
    if (!matrix.solver().keeps_mean()) pin();
  }

  /// The levels that follow moving walls cannot see a narrow way between two pockets. If the last
  /// solve gave up, this takes it again on levels that are built for the walls as they stand. It
  /// waits for the back end.
  void retry(const StageFields<Real>& stage) {
    backend_->for_each(row_of(1), TakeBackFailure{stage.slack * domain_->setup.solver.tolerance,
                                                  status_.data(), has_failed_.data()});
    backend_->synchronize();
    if (!has_failed_[0]) return;
    matrix.solver().coarsen(Direct::any);
    backend_->for_each(grid().corners(), CopyFaces<Real>{stage.to, stage.predicted});
    converge(stage, true, nullptr);
    backend_->synchronize();
    matrix.coarsen_around_walls();
  }

  void compute_divergence(FaceView<const Real> velocity) {
    backend_->for_each(
        grid().cells(), geometry_->mask(),
        ComputeDivergence<Real>{geometry_->forms(), velocity, matrix.solver().right_side()});
  }

  /// A boundary face needs only the ghost that its own thread fills. What else reads one is a ghost
  /// of the velocity, which is filled next.
  template <class Kernel>
  void correct(const Kernel& kernel) {
    if (!fuses_boundary<Backend>) matrix.solver().fill_ghosts();
    backend_->for_each(
        grid().corners(), geometry_->mask(),
        BoundaryFirst<Kernel, FillPotentialGhosts<Real>>{
            kernel, {fuses_boundary<Backend>, grid().extent(), matrix.solver().ghost_filler()}});
  }

  void correct_further(const StageFields<Real>& stage, int plain_cycles, bool moves_pressure) {
    backend_->for_each(grid().corners(), CopyFaces<Real>{stage.to, stage.predicted});
    matrix.solver().work_in(stage.to.x, stage.to.y, stage.potential);
    compute_divergence(stage.predicted);
    matrix.solver().conjugate_cycle(&status_.data()->scale, &status_.data()->corrections,
                                    plain_cycles, stage.search);
    correct_and_check(stage, false, moves_pressure);
  }

  [[nodiscard]] CorrectVelocity<Real> correction_of(const StageFields<Real>& stage) const {
    return {
        {stage.values, stage.predicted, stage.to, stage.pressure, stage.impulse, stage.potential},
        geometry_->forms()};
  }

  [[nodiscard]] CheckConvergence<Real> check_of(const Stage<Real>* stage, bool first,
                                                double slack = 1) {
    return {grid().extent(), stage, slack * domain_->setup.solver.tolerance, first, status_.data()};
  }

  void correct_and_check(const StageFields<Real>& stage, bool first, bool moves_pressure) {
    backend_->reduce(
        grid().corners(), geometry_->mask(),
        CorrectAndCheck<Real>{correction_of(stage), check_of(stage.values, first, stage.slack)});
    if (moves_pressure) move(nullptr, stage.potential, stage.impulse);
  }

  void move(const Stage<Real>* stage, FieldView<const Real> pressure, FaceView<Real> impulse) {
    backend_->for_each(geometry_->window(), geometry_->mask(),
                       MovePressure<Real>{geometry_->forms().cut, stage, pressure, impulse});
  }

  Backend* backend_;
  const Domain<Backend, Real>* domain_;
  const CutCells<Backend, Real>* geometry_;
  FlowFields<Backend, Real>* state_;
  Array<SolveStatus, Backend> status_;
  Pinned<SolveStatus, Backend> report_;
  Pinned<bool, Backend> has_failed_;
};

}  // namespace eddyline
