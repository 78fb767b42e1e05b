// The first half of a stage: advection, viscosity, forcing and the old pressure.
#pragma once

#include <optional>
#include <type_traits>

#include "flow/medium/medium.hpp"
#include "flow/momentum/acceleration.hpp"
#include "flow/momentum/implicit_viscosity.hpp"
#include "flow/momentum/predictor.hpp"
#include "grid/fused_boundary.hpp"

namespace eddyline {

template <class Backend, class Real>
class Momentum {
 public:
  /// The arguments must outlive it.
  Momentum(const Domain<Backend, Real>& domain, const Controls<Backend, Real>& controls,
           Boundaries<Backend, Real>& boundaries, const Medium<Backend, Real>& medium,
           Workspace<Backend, Real>& workspace, FlowFields<Backend, Real>& state)
      : domain_(&domain),
        boundaries_(&boundaries),
        medium_(&medium),
        tendency_(workspace.tendency()),
        state_(&state),
        acceleration_(domain, controls) {}

  /// Builds what only some schemes need.
  void reserve(const Scheme& scheme) {
    if (scheme.is_implicit() && !viscosity_)
      viscosity_.emplace(domain_->backend, domain_->setup, domain_->geometry, *boundaries_,
                         *state_);
  }

  /// Follows that. Returns whether recorded steps are void.
  bool suit(const Scheme& scheme, double typical_dt) {
    return scheme.is_implicit() && viscosity_->suit(typical_dt);
  }

  /// Takes the forcing by the controls as they are now, and the pressure that holds it along the
  /// outlets.
  void evaluate_forcing(const Stage<Real>* stage) {
    acceleration_.evaluate(stage);
    boundaries_->open().integrate(acceleration_.view());
  }

  /// The same, where only the time and the scalars have changed.
  void update_forcing(const StageFields<Real>& stage) {
    acceleration_.follow_time(stage.number, stage.values);
    if (stage.number > 0 && !domain_->setup.forcing.varies_in_time()) return;
    acceleration_.add_buoyancy(*state_);
    if (boundaries_->open().profile_varies()) boundaries_->open().integrate(acceleration_.view());
  }

  [[nodiscard]] FaceView<const Real> acceleration() const { return acceleration_.view(); }

  void predict(const StageFields<Real>& stage) {
    // One kernel for all stages stays in a GPU's cache of instructions. A CPU's loops must have no
    // branches.
    if constexpr (Backend::kind == BackendKind::cuda) {
      predict(stage, stage.number);
    } else if (stage.number == 0) {
      predict(stage, std::integral_constant<int, 0>{});
    } else if (stage.number == 1) {
      predict(stage, std::integral_constant<int, 1>{});
    } else {
      predict(stage, std::integral_constant<int, 2>{});
    }
  }

  /// Gives the prediction its values on the boundary, unless it has them.
  void impose_boundaries(const StageFields<Real>& stage) {
    if (!predictor_imposes()) boundaries_->impose(stage);
  }

  /// Adds the viscosity of an implicit step.
  void diffuse(const StageFields<Real>& stage) {
    if (!stage.is_implicit) return;
    if (domain_->walls_cross_cells() || (stage.number == 0 && !medium_->is_uniform()))
      viscosity_->link(*state_);
    medium_->with_view([&](const auto& medium) {
      if constexpr (requires { medium.viscosity; })
        viscosity_->diffuse(stage.values, stage.predicted, *state_, stage.impulse,
                            medium.viscosity);
    });
    boundaries_->impose(stage);
    if (stage.is_last()) viscosity_->measure();
  }

  /// After such a step.
  void add_solves_to(StepReport& report) const { viscosity_->add_to(report); }

 private:
  /// It then leaves out the far side of a periodic axis, whose faces are copies. A body's impulse
  /// needs those too.
  [[nodiscard]] bool predictor_imposes() const {
    const FlowSetup& setup = domain_->setup;
    const bool wraps = setup.grid.x.periodic() || setup.grid.y.periodic();
    return fuses_boundary<Backend> && !domain_->moving && (!wraps || setup.bodies.empty());
  }

  template <class Number>
  void predict(const StageFields<Real>& stage, Number number) {
    medium_->with_view([&](const auto& medium) { predict(stage, number, medium); });
  }

  template <class Number, class MediumView>
  void predict(const StageFields<Real>& stage, Number number, const MediumView& medium) {
    using Predict = PredictVelocity<Real, Number, MediumView>;
    const Predict kernel{
        .number = number,
        .meshes = domain_->geometry.forms(),
        .stage = stage.values,
        .walls_move = domain_->moving.has_value(),
        .acceleration = acceleration_.view(),
        .velocity = stage.from,
        .pressure = stage.pressure,
        .earlier_tendency = number > 0 ? FaceView<const Real>(tendency_) : acceleration_.view(),
        .tendency = tendency_,
        .predicted = stage.predicted,
        .impulse = stage.impulse,
        .medium = medium};
    const Grid& grid = domain_->setup.grid;
    Box faces = grid.corners();
    for (const Axis axis : {Axis::x, Axis::y}) {
      if (predictor_imposes() && grid[axis].periodic()) --faces.end[axis];
    }
    domain_->backend.for_each(
        faces, domain_->geometry.mask(),
        BoundaryLast<Predict, ImposeBoundaries<Real>>{
            kernel, {predictor_imposes(), grid.extent(), boundaries_->imposition(stage)}});
  }

  const Domain<Backend, Real>* domain_;
  Boundaries<Backend, Real>* boundaries_;
  const Medium<Backend, Real>* medium_;
  FaceView<Real> tendency_;
  FlowFields<Backend, Real>* state_;
  Acceleration<Backend, Real> acceleration_;
  std::optional<ImplicitViscosity<Backend, Real>> viscosity_;  // from the first implicit step on
};

}  // namespace eddyline
