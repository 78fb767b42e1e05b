// The sides of the domain.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "compute/jobs.hpp"
#include "expression/programs_on.hpp"
#include "flow/boundary_kernels.hpp"
#include "geometry/cut_cells.hpp"

namespace eddyline {

template <class Backend, class Real>
class Boundaries {
 public:
  Boundaries(Backend& backend, const FlowSetup& setup, const CutCells<Backend, Real>& geometry,
             const BoundaryLayout& layout)
      : backend_(&backend),
        setup_(&setup),
        mesh_(geometry.mesh()),
        vary_in_time_(std::ranges::any_of(setup.boundaries, &Boundary::varies_in_time)),
        balances_(layout.balances),
        code_(backend),
        programs_(backend, compile(setup.boundaries)),
        stretches_(backend, layout.stretches),
        faces_(backend, rim_of(setup.grid.extent())),
        values_(backend, faces_.box()),
        imbalances_(backend, balances_.size()),
        fluxes_(backend, setup.boundaries.size()) {
    faces_.upload(layout.faces.data());
    backend.synchronize();
  }

  [[nodiscard]] bool vary_in_time() const { return vary_in_time_; }

  [[nodiscard]] RimKernel<Real> rim() { return {mesh_, faces_.view(), values_.view()}; }

  /// Takes the values that the scene gives for a stage.
  void evaluate(const Stage<Real>* stage) {
    backend_->for_each(faces_.box(), EvaluateBoundaries<Real>{rim(), programs_.data(), stage,
                                                              setup_->fluid.density});
    for (int balance = 0; balance < static_cast<int>(balances_.size()); ++balance) {
      backend_->reduce(faces_.box(), MeasureImbalance<Real>{rim(), balance, imbalances_.data()});
    }
  }

  [[nodiscard]] ImposeBoundaries<Real> imposition(const Stage<Real>* stage, FaceView<Real> velocity,
                                                  FaceView<Real> conductances) {
    return {rim(),    imbalances_.data(), stage, static_cast<Real>(setup_->fluid.viscosity),
            velocity, conductances};
  }

  void impose(const Stage<Real>* stage, FaceView<Real> velocity, FaceView<Real> conductances) {
    backend_->for_each(faces_.box(), imposition(stage, velocity, conductances));
  }

  void fill_ghosts(FaceView<Real> velocity, FieldView<Real> pressure) {
    fill_up_to(Filler::across_side, {rim(), velocity, pressure});
  }
  void fill_ghosts(FlowState<Backend, Real>& state) {
    fill_up_to(Filler::of_next_pressure,
               {rim(), state.velocity.view(), state.pressure.view(), state.next_pressure.view()});
  }
  /// The velocity's ghosts stay those of the stage's start, which is when its rates are taken.
  void fill_pressure_ghosts(FaceView<Real> velocity, FieldView<Real> pressure) {
    fill_up_to(Filler::of_pressure, {rim(), velocity, pressure});
  }

  [[nodiscard]] Reductions<Backend, MeasureBoundaryFluxes<Real>> measurement(
      const FlowState<Backend, Real>& state) {
    return {&stretches_,
            {rim(), setup_->fluid.density, state.velocity.view(), state.pressure.view(),
             fluxes_.data()}};
  }

  [[nodiscard]] std::span<const BoundaryFlux> fluxes() const { return fluxes_.span(); }

  /// Throws if, by the values last evaluated, fluid is forced into or out of a closed region.
  void check_balance(double time) const {
    constexpr double grid_error = 0.02;  // a parabola on four faces carries 3% more than it should
    for (std::size_t balance = 0; balance < balances_.size(); ++balance) {
      if (std::abs(imbalances_[balance]) <= grid_error) continue;
      const Boundary& inflow = setup_->boundaries[balances_[balance]];
      throw SetupError(
          fmt::format("boundaries.{}", name_of(inflow.side)),
          fmt::format(
              "the flow through '{}' has nowhere to {}{}: no outflow or pressure boundary can "
              "be reached from it. Add one, or make the inflows cancel",
              inflow.name, imbalances_[balance] > 0 ? "go" : "come from",
              time > 0 ? fmt::format(" at t = {:g}", time) : ""));
    }
  }

 private:
  using Filler = FillGhosts<Real>;

  void fill_up_to(typename Filler::Part last, const Filler& filler) {
    const Extent rim_faces = faces_.box().extent();
    backend_->for_each(box_of({rim_faces.nx, rim_faces.ny * (last + 1)}), filler);
  }

  std::vector<BoundaryPrograms> compile(const std::vector<Boundary>& boundaries) {
    std::vector<BoundaryPrograms> programs;
    programs.reserve(boundaries.size());
    for (const Boundary& boundary : boundaries) {
      programs.push_back({code_.add(boundary.velocity), code_.add(boundary.pressure)});
    }
    return programs;
  }

  Backend* backend_;
  const FlowSetup* setup_;
  AnyMesh<Real> mesh_;
  bool vary_in_time_;
  std::vector<int> balances_;
  ProgramsOn<Backend> code_;
  Array<BoundaryPrograms, Backend> programs_;
  Array<Box, Backend> stretches_;
  Field<RimFace, Backend> faces_;
  Field<RimValues<Real>, Backend> values_;
  Pinned<double, Backend> imbalances_;
  Pinned<BoundaryFlux, Backend> fluxes_;
};

}  // namespace eddyline
