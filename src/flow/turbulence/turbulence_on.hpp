// The Turbulence of one back end and precision.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "flow/turbulence/inflow_levels.hpp"
#include "flow/turbulence/relaxation.hpp"
#include "flow/turbulence/turbulence.hpp"

namespace eddyline {

template <class Backend, class Real>
class TurbulenceOn final : public Turbulence<Backend, Real> {
 public:
  TurbulenceOn(Domain<Backend, Real>& domain, Boundaries<Backend, Real>& boundaries,
               FlowState<Backend, Real>& state)
      : domain_(&domain),
        boundaries_(&boundaries),
        state_(&state),
        solids_(backend(), domain.solids),
        segments_(backend(), wall_segments(setup(), domain.layout)),
        roughnesses_(backend(), listed<double>(setup().bodies, &Body::roughness)),
        inflow_lengths_(
            backend(),
            listed<Real>(setup().boundaries, std::bind_front(inflow_length, std::cref(setup())))),
        wall_law_(backend(), rounded<Real>(tabulate_wall_law())),
        marks_(backend(), PatchMask::patches_over(grid().corners())),
        aperture_(backend(), grid().corners().grown(stencil_reach)),
        distance_(backend(), aperture_[Axis::x].box()),
        wall_velocity_(backend(), distance_.box()),
        cells_(backend(), grid().cells()),
        wall_distance_(backend(), grid().cells()),
        friction_velocity_(backend(), grid().cells()),
        outer_slope_(backend(), setup().has_transition() ? grid().cells() : Box{}),
        stress_{ringed(), ringed(), ringed()},
        tendency_(backend(), grid().corners()),
        into_walls_(backend(), grid().corners()),
        working_tendency_(backend(), grid().cells()),
        working_change_(backend(), grid().corners()),
        survey_(backend(), 1) {
    if (!domain.walls_cross_cells()) fit(MoversView{solids_.view()}, false);
  }

  [[nodiscard]] FaceView<const Real> tendency() const override { return tendency_.view(); }
  [[nodiscard]] FaceView<const Real> into_walls() const override { return into_walls_.view(); }
  [[nodiscard]] EddyFields<Real> fields() const override {
    return {eddy_viscosity(), cells_.view(), wall_distance_.view(), friction_velocity_.view()};
  }

  void follow_walls(int moment) override {
    if (domain_->walls_cross_cells())
      fit(domain_->recut->at(moment), moment > 0 && moment < stage_count);
  }

  void update(const StageFields<Real>& stage) override {
    const EddyKernels<Real> kernels = update_viscosity(stage, stage.number > 0);
    const Box faces = grid().corners();
    backend().at_once(
        MaskedVisit<FindTendency<Real, Axis::x>>{
            faces, kernels.mask, {kernels.stencils, tendency_.view().x, into_walls_.view().x}},
        MaskedVisit<FindTendency<Real, Axis::y>>{
            faces, kernels.mask, {kernels.stencils, tendency_.view().y, into_walls_.view().y}},
        MaskedVisit<FindWorkingChange<Real>>{grid().cells(),
                                             kernels.mask,
                                             {kernels.stencils, stage.number == 0,
                                              working_tendency_.view(), working_change_.view()}});
  }

  void extend_slip(const StageFields<Real>& stage) override {
    if (domain_->walls_cross_cells())
      backend().for_each(grid().corners(), mask(), ExtendSlip<Real>{mesh(), stage.predicted});
  }

  void sample_walls(const WallSite* sites, int count, WallSample* samples) const override {
    const Fluid& fluid = setup().fluid;
    backend().for_each(
        row_of(count),
        SampleWallLaw<Real>{wall_model(state_->velocity.view()), setup().has_transition(),
                            outer_slope(false), fluid.viscosity, fluid.density, roughnesses_.data(),
                            sites, samples});
  }

  void end_step(const StageFields<Real>& now) override {
    conclude(now, true);
    relaxation_.reset();
  }

  void adopt_state(const StageFields<Real>& now) override {
    backend().for_each(grid().cells(),
                       AdoptEddyViscosity<Real>{{static_cast<Real>(setup().fluid.viscosity)},
                                                static_cast<Real>(ambient_level(setup())),
                                                cells_.view(),
                                                wall_distance_.view(),
                                                eddy_viscosity(),
                                                state_->working_viscosity.view()});
    conclude(now, false);
    relaxation_.reset();
  }

  void relax(const StageFields<Real>& now, FaceView<const Real> acceleration,
             const RelaxationPace& pace) override {
    if (!relaxation_) {
      update(now);  // for the tendencies before the first step
      relaxation_.emplace(
          *domain_, *boundaries_, now, acceleration,
          typename Relaxation<Backend, Real>::Scratch{tendency_.view(), into_walls_.view(),
                                                      working_tendency_.view(),
                                                      working_change_.view()},
          [this](const StageFields<Real>& stage) { return kernels_of(stage, true); });
    }
    relaxation_->advance(pace);
    conclude(now, false);
  }

 private:
  using Values = Field<Real, Backend>;

  template <class T, class List, class Of>
  static std::vector<T> listed(const List& list, const Of& of) {
    std::vector<T> values;
    values.reserve(list.size());
    for (const auto& one : list) values.push_back(static_cast<T>(std::invoke(of, one)));
    return values;
  }

  [[nodiscard]] Backend& backend() const { return domain_->backend; }
  [[nodiscard]] const FlowSetup& setup() const { return domain_->setup; }
  [[nodiscard]] const Grid& grid() const { return setup().grid; }
  [[nodiscard]] Values ringed() const { return {backend(), grid().corners().grown(1)}; }
  [[nodiscard]] PatchMask mask() const { return {marks_.view()}; }
  [[nodiscard]] FieldView<Real> eddy_viscosity() const { return state_->scalars.back().view(); }

  [[nodiscard]] WalledMesh<Real> mesh() const {
    return {domain_->geometry.metric(),
            aperture_.view(),
            distance_.view(),
            wall_velocity_.view(),
            {stress_.xx.view(), stress_.xy.view(), stress_.of_body.view()}};
  }

  [[nodiscard]] WallModel<Real> wall_model(FaceView<const Real> velocity) const {
    return {boundaries_->sides(), aperture_.view(), velocity, {{wall_law_.data()}}};
  }

  [[nodiscard]] OuterSlope<Real> outer_slope(bool takes_change, FieldView<Real> to = {}) const {
    return {domain_->geometry.metric(),
            takes_change,
            working_change_.view(),
            cells_.view(),
            wall_distance_.view(),
            state_->working_viscosity.view(),
            to};
  }

  [[nodiscard]] EddyKernels<Real> kernels_of(const StageFields<Real>& stage, bool takes_change) {
    const FieldView<Real> working = state_->working_viscosity.view();
    const WallStress<FieldView<Real>> stress{stress_.xx.view(), stress_.xy.view(),
                                             stress_.of_body.view()};
    return {mask(),
            outer_slope(takes_change, outer_slope_.view()),
            {wall_model(stage.from), stage.values, takes_change, working_change_.view(),
             cells_.view(), wall_distance_.view(), working, eddy_viscosity(),
             friction_velocity_.view(), stress, setup().has_transition(), outer_slope_.view()},
            {boundaries_->sides(), stage.values, static_cast<Real>(quiet_level(setup())),
             inflow_lengths_.data(), stage.from, working, eddy_viscosity(), stress},
            {{domain_->geometry.forms().open, mesh()},
             stage.values,
             stage.from,
             eddy_viscosity(),
             working,
             wall_distance_.view(),
             static_cast<Real>(onset_of_transition(setup()))}};
  }

  EddyKernels<Real> update_viscosity(const StageFields<Real>& stage, bool takes_change) {
    const EddyKernels<Real> kernels = kernels_of(stage, takes_change);
    if (setup().has_transition()) backend().for_each(grid().cells(), kernels.mask, kernels.outer);
    backend().for_each(grid().cells(), kernels.mask, kernels.update);
    backend().for_each(boundary_box(grid().extent()), kernels.ghosts);
    return kernels;
  }

  void conclude(const StageFields<Real>& now, bool takes_change) {
    const EddyKernels<Real> kernels = update_viscosity(now, takes_change);
    backend().reduce(
        grid().cells(), kernels.mask,
        SurveyEddies<Real>{kernels.stencils, static_cast<Real>(setup().fluid.viscosity),
                           survey_.data()});
    backend().synchronize();
    state_->clock.viscous_rate = survey_->viscous_rate;
    ScalarReport& report = state_->report.scalars.back();
    report.total = survey_->total;
    report.lowest = survey_->lowest;
    report.highest = survey_->highest;
    report.places.resize(report.rates.size());
  }

  void fit(const MoversView& bodies, bool skips_far_cells) {
    const CutCells<Backend, Real>& geometry = domain_->geometry;
    backend().for_each(
        distance_.box(),
        CloseSideWalls<Real>{geometry.mesh(), boundaries_->sides().faces, aperture_.view(),
                             distance_.view(), wall_velocity_.view()});
    const Point size = grid().bounds().size();
    const WallDistance walls{bodies,
                             segments_.data(),
                             segments_.size(),
                             {grid().x.periodic() ? size.x : 0, grid().y.periodic() ? size.y : 0},
                             1000 * length(size)};
    backend().at_once(Visit<FindWalls<Real>>{grid().cells(),
                                             {mesh(), walls, roughnesses_.data(), skips_far_cells,
                                              cells_.view(), wall_distance_.view()}},
                      Visit<MarkWalledPatches<Real>>{marks_.box(),
                                                     {grid().corners(), distance_.view(),
                                                      geometry.uncut_mark(), marks_.view()}});
  }

  Domain<Backend, Real>* domain_;
  Boundaries<Backend, Real>* boundaries_;
  FlowState<Backend, Real>* state_;
  SolidsOn<Backend> solids_;
  Array<WallSegment, Backend> segments_;
  Array<double, Backend> roughnesses_;
  Array<Real, Backend> inflow_lengths_;
  Array<Real, Backend> wall_law_;

  Field<std::uint8_t, Backend> marks_;
  FaceField<Real, Backend> aperture_;
  Values distance_;
  FaceField<Real, Backend> wall_velocity_;
  Field<WallCell, Backend> cells_;
  Values wall_distance_;
  Values friction_velocity_;
  Values outer_slope_;
  WallStress<Values> stress_;

  FaceField<Real, Backend> tendency_;
  FaceField<Real, Backend> into_walls_;
  Values working_tendency_;
  Values working_change_;
  Pinned<EddySurvey, Backend> survey_;
  std::optional<Relaxation<Backend, Real>> relaxation_;  // until anything else changes the state
};

template <class Backend, class Real>
std::unique_ptr<Turbulence<Backend, Real>> make_turbulence(Domain<Backend, Real>& domain,
                                                           Boundaries<Backend, Real>& boundaries,
                                                           FlowState<Backend, Real>& state) {
  return std::make_unique<TurbulenceOn<Backend, Real>>(domain, boundaries, state);
}

}  // namespace eddyline
