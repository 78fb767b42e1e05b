// A viscosity that depends on the shear rate, the scalars, the place or the time.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "compute/posted.hpp"
#include "expression/programs_on.hpp"
#include "flow/domain.hpp"
#include "flow/medium/rheology_kernels.hpp"
#include "flow/stepping/workspace.hpp"
#include "setup/derived/flow_curve.hpp"

namespace eddyline {

template <class Backend, class Real>
class Rheology {
 public:
  /// The arguments must outlive it.
  Rheology(Domain<Backend, Real>& domain, const FlowFields<Backend, Real>& state)
      : domain_(&domain),
        state_(&state),
        depends_on_shear_(depends_on_shear_rate(domain.setup)),
        thickening_(greatest_thickening(domain.setup)),
        code_(domain.backend),
        program_(code_.add(*domain.setup.fluid.rheology)),
        operands_(domain.backend, operands_of(*domain.setup.fluid.rheology)),
        curve_(domain.backend, tabulate(domain.setup)),
        scalars_(domain.backend, views_of_scalars(state)),
        levels_(domain.backend),
        transposed_(domain.backend, domain.setup.grid.corners()),
        report_(domain.backend, 1) {
    write_levels();
  }

  /// Call it whenever the scalars' levels have moved. No queued work may be left.
  void write_levels() {
    if (curve_.size() > 0) return;  // which needs no scalars
    levels_.write(std::vector<Wide<Real>>(state_->levels.begin(), state_->levels.end()));
  }

  /// Queues the viscosity and the transposed stress at a stage's start. After the first, the cells
  /// at walls and beyond the sides stay as they are. They are a layer of one cell, so a lag there
  /// leaves a step second order.
  void update(const StageFields<Real>& stage) {
    const bool keeps_walls = stage.number > 0;
    Backend& backend = domain_->backend;
    CutCells<Backend, Real>& geometry = domain_->geometry;
    const Grid& grid = domain_->setup.grid;
    if (curve_.size() > 0) {
      evaluate(stage, FlowCurve<Real>{{curve_.data()}});
    } else {
      levels_.post();
      evaluate(stage, ViscosityLaw<Real>{program_, operands_.data(), geometry.metric().centers,
                                         stage.values, scalars_.size(), scalars_.data(),
                                         levels_.list().data()});
    }
    if (!keeps_walls && depends_on_shear_) extend_to(Wetness::cut);
    if (!keeps_walls) extend_to(Wetness::dry);
    if (!keeps_walls || grid.x.periodic() || grid.y.periodic())
      backend.for_each(boundary_box(grid.extent()),
                       FillViscosityGhosts<Real>{geometry.metric(), geometry.fluidities()});
    backend.for_each(grid.corners(), geometry.mask(),
                     ComputeTransposedStress<Real>{geometry.forms(), stage.values, stage.from,
                                                   transposed_.view()});
  }

  [[nodiscard]] FaceView<const Real> transposed() const { return transposed_.view(); }

  /// The ν/h² that limits an explicit step, as last found. Throws a SetupError if the viscosity was
  /// impossible anywhere.
  [[nodiscard]] double checked_rate(double time) const {
    if (report_->shortfall <= 0) return thickening_ * report_->rate;
    throw SetupError(
        "fluid",
        fmt::format("the viscosity {} at t = {:g}. Check its expression over the shear rates and "
                    "scalars that this flow has, and bound it with max() and min()",
                    std::isfinite(report_->shortfall)
                        ? fmt::format("turns negative (kinematic, {:.3g})", -report_->shortfall)
                        : "is not a finite number",
                    time));
  }

 private:
  static std::vector<Wide<Real>> operands_of(const Expression& law) {
    std::vector<Wide<Real>> operands;
    operands.reserve(law.code().size());
    for (const Instruction& instruction : law.code()) operands.emplace_back(instruction.value);
    return operands;
  }

  static std::vector<Real> tabulate(const FlowSetup& setup) {
    if (!has_flow_curve(setup)) return {};
    return LogTable<Real>::tabulate(
        [&](double squared_rate) { return viscosity_at(setup, std::sqrt(squared_rate)); });
  }

  static std::vector<FieldView<const Real>> views_of_scalars(
      const FlowFields<Backend, Real>& state) {
    std::vector<FieldView<const Real>> views;
    views.reserve(state.scalars.size());
    for (const Field<Real, Backend>& scalar : state.scalars) views.push_back(scalar.view());
    return views;
  }

  /// A long implicit step fits the shear rate to the stress, so an error of the viscosity comes
  /// back 1 − n times as large. Going 1/n of the way to the new value is Newton's method, which is
  /// stable however the fluid thickens.
  template <class Law>
  void evaluate(const StageFields<Real>& stage, const Law& law) {
    const auto kept = static_cast<Real>(stage.is_implicit ? 1 - 1 / thickening_ : 0);
    CutCells<Backend, Real>& geometry = domain_->geometry;
    domain_->backend.reduce(domain_->setup.grid.cells(), geometry.mask(),
                            EvaluateViscosity<Real, Law>{geometry.forms(), stage.values, stage.from,
                                                         law, stage.number > 0, kept,
                                                         geometry.fluidities(), report_.data()});
  }

  void extend_to(Wetness kind) {
    CutCells<Backend, Real>& geometry = domain_->geometry;
    if (domain_->setup.bodies.empty()) return;
    domain_->backend.for_each(geometry.window().within(domain_->setup.grid.cells()),
                              geometry.mask(),
                              ExtendViscosity<Real>{geometry.mesh(), kind, geometry.fluidities()});
  }

  Domain<Backend, Real>* domain_;
  const FlowFields<Backend, Real>* state_;
  bool depends_on_shear_;
  double thickening_;
  ProgramsOn<Backend> code_;
  Program program_;
  Array<Wide<Real>, Backend> operands_;
  Array<Real, Backend> curve_;  // if it depends on the shear rate alone
  Array<FieldView<const Real>, Backend> scalars_;
  Posted<Wide<Real>, Backend> levels_;
  FaceField<Real, Backend> transposed_;
  Pinned<ViscosityReport, Backend> report_;
};

}  // namespace eddyline
