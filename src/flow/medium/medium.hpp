// What the flow passes through: a fluid whose viscosity may vary or that is turbulent, and porous
// zones and fans.
#pragma once

#include <memory>
#include <optional>

#include "flow/domain.hpp"
#include "flow/medium/medium_view.hpp"
#include "flow/medium/rheology.hpp"
#include "flow/medium/zones.hpp"
#include "flow/stepping/workspace.hpp"
#include "flow/turbulence/turbulence.hpp"

namespace eddyline {

/// Writes the mesh's friction.
template <class Real>
struct CombineFriction {
  CutMesh<Real> mesh;
  ZoneFields<Real> zones;
  bool walls_move;
  bool walls_hold;  ///< Or else a wall law does.
  FaceView<Real> friction;
  FaceView<Real> wall_velocity;

  EDDY_KERNEL void operator()(Axis axis, Index face) const {
    const Real viscosity = viscosity_of(mesh).at_face(axis, face);
    const Real of_walls = walls_hold ? viscosity * mesh.wall_rate(axis, face) : 0;
    const Real of_zones = zones.friction(axis, face, viscosity);
    friction[axis](face) = of_walls + of_zones;
    // Friction draws the fluid towards the nearest wall's velocity, and a zone is at rest.
    if (walls_move && of_zones > 0 && of_walls == 0 && mesh.aperture(axis, face) == 1)
      wall_velocity[axis](face) = 0;
  }
};

/// It does nothing in a clear fluid of one viscosity.
template <class Backend, class Real>
class Medium {
 public:
  /// The arguments must outlive it.
  Medium(Domain<Backend, Real>& domain, Boundaries<Backend, Real>& boundaries,
         FlowState<Backend, Real>& state)
      : domain_(&domain) {
    if (!domain.setup.fluid.rheology && domain.setup.zones.empty() && !domain.setup.is_turbulent())
      return;
    const ZoneFields<Real> zones = zones_.emplace(domain).fields();
    // Without a rheology the transposed stress is 0.
    zeros_ = {domain.backend, row_of(domain.setup.grid.corners().end.i)};
    view_ = {viscosity_of(domain.geometry.forms().cut),
             {zeros_.view().repeating_row(), zeros_.view().repeating_row()},
             zones.drive};
    if (domain.setup.fluid.rheology)
      view_.transposed = rheology_.emplace(domain, state).transposed();
    if (domain.setup.is_turbulent()) turbulence_ = make_turbulence(domain, boundaries, state);
  }

  [[nodiscard]] bool is_uniform() const { return !zones_; }
  /// Null in a laminar flow.
  [[nodiscard]] Turbulence<Backend, Real>* turbulence() const { return turbulence_.get(); }

  /// Calls use() with the kind of view that suits it.
  template <class Use>
  void with_view(const Use& use) const {
    if (turbulence_)
      return use(
          TurbulentMedium<Real>{turbulence_->tendency(), turbulence_->into_walls(), view_.drive});
    is_uniform() ? use(UniformMedium<Real>{}) : use(view_);
  }

  /// As in Rheology.
  void write_levels() {
    if (rheology_) rheology_->write_levels();
  }

  // These two note how the viscosity limits the next step. The back end must have finished.

  /// `now` has the velocity at the step's end.
  void end_step(const StageFields<Real>& now, StepHistory& clock) {
    if (rheology_) clock.viscous_rate = rheology_->checked_rate(clock.time);
    if (turbulence_) turbulence_->end_step(now);
  }
  /// After anything but a step has set the velocity or the scalars.
  void adopt_state(const StageFields<Real>& now, StepHistory& clock) {
    if (turbulence_) turbulence_->adopt_state(now);
    update(now);
    domain_->backend.synchronize();
    if (rheology_) clock.viscous_rate = rheology_->checked_rate(clock.time);
  }

  // The rest only queue work.

  /// Before a stage's prediction. The second stage has no weight in an explicit step, so it does
  /// with the viscosity of the first. An implicit one keeps that throughout, or the stages would
  /// magnify what lags behind.
  void update(const StageFields<Real>& stage) {
    const bool is_first = stage.number == 0;
    if (rheology_ && (is_first || (stage.is_last() && !stage.is_implicit)))
      rheology_->update(stage);
    if (turbulence_) turbulence_->update(stage);
    if (!is_first) return;
    if (!domain_->setup.zones.empty())
      launch(LineariseLoss<Real>{stage.values, stage.from, zones_->fields()});
    combine_friction();
  }

  /// After a stage's prediction, before the walls move on.
  void leave_walls(const StageFields<Real>& stage) {
    if (turbulence_) turbulence_->extend_slip(stage);
  }

  /// After walls have been cut anew, at a moment of the step.
  void follow_walls(int moment) {
    combine_friction();
    if (turbulence_) turbulence_->follow_walls(moment);
  }

  /// After a stage's projection.
  void settle_impulses(const StageFields<Real>& stage) {
    if (domain_->setup.bodies.empty() || !has_porous_zones(domain_->setup)) return;
    launch(RemoveZoneDrag<Real>{domain_->geometry.forms().cut, stage.values, stage.to,
                                zones_->fields(), stage.impulse});
  }

 private:
  void combine_friction() {
    const bool walls_hold = !domain_->setup.bodies.empty() && !turbulence_;
    if (is_uniform() || (!walls_hold && domain_->setup.zones.empty())) return;
    CutCells<Backend, Real>& geometry = domain_->geometry;
    launch(CombineFriction<Real>{geometry.forms().cut, zones_->fields(),
                                 domain_->moving.has_value(), walls_hold, geometry.frictions(),
                                 geometry.fields().wall_velocity});
  }

  template <class Kernel>
  void launch(const Kernel& kernel) {
    domain_->backend.for_each(domain_->geometry.window(), domain_->geometry.mask(),
                              OnMarkedFaces<Kernel>{kernel});
  }

  Domain<Backend, Real>* domain_;
  std::optional<Zones<Backend, Real>> zones_;
  std::optional<Rheology<Backend, Real>> rheology_;
  std::unique_ptr<Turbulence<Backend, Real>> turbulence_;
  Field<Real, Backend> zeros_;
  VariableMedium<Real> view_;
};

}  // namespace eddyline
