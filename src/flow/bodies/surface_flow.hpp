// What jets, suction and belts do to a stage. A wall's own velocity W adds to that of its body, and
// the flow through it to the cells' displacement. The force needs no term for a jet, since it is
// the momentum that the fluid loses.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "compute/posted.hpp"
#include "flow/bodies/surface_values.hpp"
#include "flow/momentum/viscous_stress.hpp"
#include "flow/stepping/workspace.hpp"

namespace eddyline {

template <class Real>
struct ApplySurfaces {
  enum class Task : std::uint8_t {
    set,
    /// Where bodies move, what a face's solid part gains counts as taken from the wall, and W is no
    /// such gain. These two take it back: before the walls are cut anew, and while they are set.
    leave,
    arrive,
    lead,  ///< As LeadWalls does.
  };

  Task task;
  const SurfacePlace* places;
  const Real* values;
  const Real* values_before;
  AnyMesh<Real> mesh;
  Owners<Real> owners;
  PatchMask mask;
  FaceView<Real> wall_velocity;
  FieldView<Real> displacement;
  FieldView<Real> blowing;
  bool walls_move;
  const Stage<Real>* stage;
  FaceView<Real> velocity;
  FaceView<Real> predicted;
  FaceView<Real> impulse;

  EDDY_KERNEL void operator()(Index number) const {
    const auto [part, body, at] = places[number.i];
    const Real value = values[number.i];
    if (part == SurfacePart::none || !mesh.window.contains(at)) return;
    // In these patches, the fields have just been set to what moving bodies give them.
    const bool adds =
        mask.mark({clamped(at.i, 0, mesh.cells.nx), clamped(at.j, 0, mesh.cells.ny)}) == swept_mark;
    if (part == SurfacePart::cell) return blow(at, value, adds);
    const Axis axis = part == SurfacePart::x_face ? Axis::x : Axis::y;
    if (owners.of_face(axis, at) != body) return;
    if (task == Task::set || task == Task::arrive)
      wall_velocity[axis](at) = value + (adds ? wall_velocity[axis](at) : 0);
    if (task == Task::set || !mesh.window.grown(-stencil_reach).contains(at)) return;
    if (task == Task::lead) return lead(axis, at, values_before[number.i], value, adds);
    const Real in_solid = (1 - mesh.aperture(axis, at)) * value;
    impulse[axis](at) += task == Task::arrive ? in_solid : -in_solid;
  }

  EDDY_KERNEL void blow(Index at, Real value, bool adds) const {
    if (task == Task::lead) return;
    blowing(at) = task != Task::leave && is_wet(mesh, at) ? value : 0;
    if (task != Task::leave) displacement(at) = (adds ? displacement(at) : 0) - blowing(at);
  }

  EDDY_KERNEL void lead(Axis axis, Index at, Real before, Real value, bool adds) const {
    const Real share = stage->implicit_dt * stage->inverse_stage_dt;
    const Real led = (1 - share) * before + (adds ? 0 : share * value);
    const Real open = mesh.aperture(axis, at);
    if (open == 0) {
      velocity[axis](at) = led + (adds ? velocity[axis](at) : 0);
      return;
    }
    const Real pull =
        stage->dissipation.viscosity * stage->stage_dt * friction_rate<Real>(mesh, axis, at) * led;
    predicted[axis](at) += pull;
    if (!walls_move) impulse[axis](at) -= open * pull;
  }
};

/// It does nothing in a flow whose bodies have no `surface`.
template <class Backend, class Real>
class SurfaceFlow {
 public:
  /// The domain must outlive it.
  explicit SurfaceFlow(Domain<Backend, Real>& domain)
      : domain_(&domain), places_(domain.backend), now_(domain.backend), before_(domain.backend) {
    if (have_surfaces(domain.setup.bodies))
      values_.emplace(domain.setup, domain.layout, domain.moving ? &*domain.moving : nullptr);
  }

  /// Null if there are none.
  [[nodiscard]] const std::vector<double>* flow_rates() const {
    return values_ ? &values_->flow_rates() : nullptr;
  }

  void stand(double time) {
    if (values_) values_->stand(time);
  }
  void plan(const SurfaceValues::Times& times) {
    if (values_) values_->plan(times);
  }

  /// Follows those, and the bodies' motions. No queued work may be left. Returns whether steps have
  /// to be recorded again.
  bool write() {
    if (!values_ || !values_->update()) return false;
    std::size_t most = 0;
    for (int moment = 0; moment < MovingBodies::moment_count; ++moment)
      most = std::max(most, values_->entries(moment).size());
    const bool grows = most > room_;
    if (grows) room_ = most + (domain_->moving ? most / 4 : 0);
    write_list(now_, numbers_,
               [](const SurfaceEntry& one) { return static_cast<Real>(one.value); });
    write_list(before_, numbers_,
               [](const SurfaceEntry& one) { return static_cast<Real>(one.before); });
    if (grows || domain_->moving) {
      std::vector<SurfacePlace> places;
      write_list(places_, places, [](const SurfaceEntry& one) { return one.place; });
    }
    return grows;
  }

  // The rest only queue work.

  /// At a step's start. Returns one more copy, for the caller to make in a launch that it has
  /// anyway.
  CopyWords post(bool is_implicit) {
    if (room_ == 0) return {};
    if (domain_->moving) places_.post();
    if (is_implicit) before_.post();
    return now_.copy();
  }

  /// Outside a step, once the bodies have been cut as at its start.
  void set() {
    if (room_ == 0) return;
    places_.post();
    now_.post();
    CutCells<Backend, Real>& geometry = domain_->geometry;
    if (domain_->moving)
      domain_->backend.for_each(geometry.around(0), FillValues<Real>{0, geometry.blowing()});
    launch(Task::set, 0, {});
  }

  void leave(const StageFields<Real>& stage) { launch(Task::leave, stage.number, stage); }
  void arrive(const StageFields<Real>& stage) {
    launch(domain_->moving ? Task::arrive : Task::set, stage.number + 1, stage);
  }
  void lead(const StageFields<Real>& stage) {
    if (stage.is_implicit) launch(Task::lead, stage.number + 1, stage);
  }

 private:
  using Task = typename ApplySurfaces<Real>::Task;

  template <class T, class Pick>
  void write_list(Posted<T, Backend>& list, std::vector<T>& scratch, const Pick& pick) {
    scratch.assign(room_ * MovingBodies::moment_count, T{});
    for (int moment = 0; moment < MovingBodies::moment_count; ++moment)
      std::ranges::transform(values_->entries(moment), scratch.data() + moment * room_, pick);
    list.write(scratch);
  }

  void launch(Task task, int moment, const StageFields<Real>& stage) {
    if (room_ == 0) return;
    CutCells<Backend, Real>& geometry = domain_->geometry;
    const CutFields<Real> fields = geometry.fields();
    const std::size_t first = moment * room_;
    domain_->backend.for_each(
        row_of(static_cast<int>(room_)),
        ApplySurfaces<Real>{task, places_.list().data() + first, now_.list().data() + first,
                            before_.list().data() + first, geometry.mesh(), geometry.owners(),
                            geometry.mask(), fields.wall_velocity, fields.displacement,
                            geometry.blowing(), domain_->moving.has_value(), stage.values,
                            stage.from, stage.predicted, stage.impulse});
  }

  Domain<Backend, Real>* domain_;
  std::optional<SurfaceValues> values_;
  std::size_t room_ = 0;  // for each moment
  Posted<SurfacePlace, Backend> places_;
  Posted<Real, Backend> now_;
  Posted<Real, Backend> before_;
  std::vector<Real> numbers_;
};

}  // namespace eddyline
