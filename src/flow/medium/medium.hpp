// What the flow passes through: a fluid whose viscosity may vary, and porous zones and fans.
#pragma once

#include <optional>

#include "flow/domain.hpp"
#include "flow/medium/medium_view.hpp"
#include "flow/medium/rheology.hpp"
#include "flow/medium/zones.hpp"
#include "flow/stepping/workspace.hpp"

namespace eddyline {

/// Writes the mesh's friction.
template <class Real>
struct CombineFriction {
  CutMesh<Real> mesh;
  ZoneFields<Real> zones;
  bool walls_move;
  FaceView<Real> friction;
  FaceView<Real> wall_velocity;

  EDDY_KERNEL void operator()(Axis axis, Index face) const {
    const Real viscosity = viscosity_of(mesh).at_face(axis, face);
    const Real of_walls = viscosity * mesh.wall_rate(axis, face);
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
  Medium(Domain<Backend, Real>& domain, const FlowFields<Backend, Real>& state) : domain_(&domain) {
    if (!domain.setup.fluid.rheology && domain.setup.zones.empty()) return;
    const ZoneFields<Real> zones = zones_.emplace(domain).fields();
    // Without a rheology the transposed stress is 0.
    zeros_ = {domain.backend, row_of(domain.setup.grid.corners().end.i)};
    view_ = {viscosity_of(domain.geometry.forms().cut),
             {zeros_.view().repeating_row(), zeros_.view().repeating_row()},
             zones.drive};
    if (domain.setup.fluid.rheology)
      view_.transposed = rheology_.emplace(domain, state).transposed();
  }

  [[nodiscard]] bool is_uniform() const { return !zones_; }

  /// Calls use() with the kind of view that suits it.
  template <class Use>
  void with_view(const Use& use) const {
    is_uniform() ? use(UniformMedium<Real>{}) : use(view_);
  }

  /// As in Rheology.
  void write_levels() {
    if (rheology_) rheology_->write_levels();
  }
  /// The same, or 0 if the viscosity is uniform.
  [[nodiscard]] double checked_viscous_rate(double time) const {
    return rheology_ ? rheology_->checked_rate(time) : 0;
  }

  // The rest only queue work.

  /// Before a stage's prediction. The second stage has no weight in an explicit step, so it does
  /// with the viscosity of the first. An implicit one keeps that throughout, or the stages would
  /// magnify what lags behind.
  void update(const StageFields<Real>& stage) {
    const bool is_first = stage.number == 0;
    if (rheology_ && (is_first || (stage.is_last() && !stage.is_implicit)))
      rheology_->update(stage);
    if (!is_first) return;
    if (!domain_->setup.zones.empty())
      launch(LineariseLoss<Real>{stage.values, stage.from, zones_->fields()});
    follow_walls();
  }

  /// After walls have been cut anew.
  void follow_walls() {
    if (is_uniform() || (domain_->setup.bodies.empty() && domain_->setup.zones.empty())) return;
    CutCells<Backend, Real>& geometry = domain_->geometry;
    launch(CombineFriction<Real>{geometry.forms().cut, zones_->fields(),
                                 domain_->moving.has_value(), geometry.frictions(),
                                 geometry.fields().wall_velocity});
  }

  /// After a stage's projection.
  void settle_impulses(const StageFields<Real>& stage) {
    if (domain_->setup.bodies.empty() || !has_porous_zones(domain_->setup)) return;
    launch(RemoveZoneDrag<Real>{domain_->geometry.forms().cut, stage.values, stage.to,
                                zones_->fields(), stage.impulse});
  }

 private:
  template <class Kernel>
  void launch(const Kernel& kernel) {
    domain_->backend.for_each(domain_->geometry.window(), domain_->geometry.mask(),
                              OnMarkedFaces<Kernel>{kernel});
  }

  Domain<Backend, Real>* domain_;
  std::optional<Zones<Backend, Real>> zones_;
  std::optional<Rheology<Backend, Real>> rheology_;
  Field<Real, Backend> zeros_;
  VariableMedium<Real> view_;
};

}  // namespace eddyline
