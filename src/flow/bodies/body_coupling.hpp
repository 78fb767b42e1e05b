// What bodies that move, and walls with a velocity of their own, do to a step.
//
// Moment 0 is the step's start, and n + 1 the end of stage n.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "flow/bodies/squeeze.hpp"
#include "flow/bodies/surface_flow.hpp"
#include "flow/bodies/wall_kernels.hpp"
#include "flow/diagnostics/diagnostics.hpp"
#include "flow/medium/medium.hpp"
#include "flow/stepping/graph_cache.hpp"

namespace eddyline {

template <class Backend, class Real>
class BodyCoupling {
 public:
  /// The arguments must outlive it.
  BodyCoupling(Domain<Backend, Real>& domain, Medium<Backend, Real>& medium,
               Projection<Backend, Real>& projection, Diagnostics<Backend, Real>& diagnostics,
               GraphCache<Backend>& graphs, FlowState<Backend, Real>& state)
      : domain_(&domain),
        bodies_(domain.moving ? &*domain.moving : nullptr),
        recut_(domain.recut ? &*domain.recut : nullptr),
        medium_(&medium),
        projection_(&projection),
        diagnostics_(&diagnostics),
        graphs_(&graphs),
        state_(&state),
        surfaces_(domain) {
    if (bodies_ && bodies_->may_repeat_steps())
      before_step_.emplace(domain.backend, domain.setup.grid, 0);
  }

  /// Cuts them from the grid where they stand between steps, and clears where they were last cut.
  void stand() {
    surfaces_.stand(state_->clock.time);
    if (!cut_.empty()) {
      domain_->backend.synchronize();
      if (recut_->write(bodies_->motions(), cut_)) graphs_->clear();
      recut_->post();
      place_walls(stage_count);
    }
    domain_->backend.synchronize();
    write();
    post();
    if (bodies_) place_walls(stage_count);
    surfaces_.set();
  }

  /// What each blows into the fluid in unit time during the step, or null if none has a surface.
  [[nodiscard]] const std::vector<double>* flow_rates() const { return surfaces_.flow_rates(); }

  /// Lays out their way in a step.
  void plan(const Stages<Real>& stages, bool ramps) {
    const double time = state_->clock.time;
    surfaces_.plan({time, stages[0].end_time, stages[1].end_time, stages[2].end_time});
    if (!bodies_) return write();
    state_->imposed_speed = std::max(state_->imposed_speed, bodies_->glide_speed(time));
    const std::array ends{stages[0].end_time, stages[1].end_time, stages[2].end_time};
    bodies_->plan(time, ends, ramps);
    if (bodies_->is_flicked()) state_->report.last_flick = stages[2].end_time;
    if (before_step_) before_step_->copy(domain_->backend, *state_);
    write();
  }

  /// Completes the loads of the step just taken. Returns false if the bodies on mounts have gone
  /// another way than its forces take them: the flow is then back at the step's start.
  bool conclude(Point datum_gradient) {
    if (!bodies_ || !diagnostics_->is_finite() ||
        bodies_->conclude(state_->report.bodies, diagnostics_->loads.moments(), datum_gradient,
                          projection_->report().max_speed))
      return true;
    place_walls(0);  // while the patches are still those that the last attempt swept
    surfaces_.set();
    state_->FlowFields<Backend, Real>::copy(domain_->backend, *before_step_);
    projection_->set_peak_speed(state_->peak_speed);
    domain_->backend.synchronize();
    write();
    return false;
  }

  // The rest only queue work, unless walls may enclose fluid.

  void post() {
    if (!bodies_) return;
    recut_->post();
    if (domain_->walls_cross_cells()) diagnostics_->loads.post();
  }

  [[nodiscard]] CopyWords post_surfaces(bool is_implicit) { return surfaces_.post(is_implicit); }

  /// Moves them to a stage's end. `predict` works with the geometry of its start, and the small
  /// kernels that follow the walls run in its shadow.
  template <class Predict>
  void move_walls(const StageFields<Real>& stage, const Predict& predict) {
    if (!bodies_) {
      surfaces_.arrive(stage);
      predict();
      return surfaces_.lead(stage);
    }
    const int end = stage.number + 1;
    const bool coarsens = stage.number == 0 && domain_->walls_cross_cells();
    const bool has_joints = bodies_->may_touch() || bodies_->movers().slide_on_others();
    if (coarsens) projection_->matrix.predict_coefficients(stage.values);
    domain_->backend.side_by_side({
        [&] {
          if (!has_joints) recut_->find_walls(end, are_smooth());
        },
        [&] {
          if (coarsens) projection_->matrix.coarsen_around_walls();
        },
        predict,
    });
    surfaces_.leave(stage);
    if (has_joints && !stage.is_implicit) remove_joint_friction(stage, stage.number);
    if (has_joints) recut_->find_walls(end, are_smooth());
    cut_walls(end);
    if (has_joints && stage.is_implicit) remove_joint_friction(stage, end);
    surfaces_.arrive(stage);
    apply_wall_friction(stage);
  }

  /// Makes each closed region keep its volume, once the prediction has its values on the boundary.
  /// Throws a SetupError if one is squeezed, but a hand may force a body anywhere.
  void balance_regions(const StageFields<Real>& stage) {
    if (!bodies_) return;
    const std::optional<Point> squeezed =
        projection_->regions.balance(stage.predicted, domain_->geometry.fields().displacement);
    if (squeezed && std::ranges::none_of(bodies_->movers().list(), &Mover::dragged))
      throw explain_squeeze(domain_->setup, bodies_->movers(), domain_->walls(), *squeezed,
                            state_->clock.time);
  }

  void extend_pressure(const StageFields<Real>& stage) {
    if (!domain_->walls_cross_cells()) return;
    recut_->launch(domain_->setup.grid.cells(),
                   ExtendPressure<Real>{mesh(), owners(), recut_->at(0), stage.pressure});
  }

 private:
  [[nodiscard]] CutMesh<Real> mesh() const { return domain_->geometry.forms().cut; }
  [[nodiscard]] Owners<Real> owners() const { return domain_->geometry.owners(); }
  [[nodiscard]] bool are_smooth() const { return is_recorded_smooth_ && !bodies_->may_touch(); }

  /// Readies what the bodies have laid out. No queued work may be left.
  void write() {
    if (surfaces_.write()) graphs_->clear();
    if (!bodies_) return;
    const Movers& movers = bodies_->movers();
    const bool more_patches = recut_->write(bodies_->motions(), bodies_->swept());
    const bool more_pieces = domain_->walls_cross_cells() && diagnostics_->loads.follow(*bodies_);
    const bool smooth = movers.are_smooth(bodies_->motions().last(movers.count()));
    if (std::exchange(is_recorded_smooth_, smooth) != smooth || more_patches || more_pieces)
      graphs_->clear();
    cut_.assign(bodies_->swept().begin(), bodies_->swept().end());
    diagnostics_->probes.follow(domain_->walls());
    projection_->regions.forget_pockets();
  }

  void place_walls(int moment) {
    recut_->find_walls(moment, are_smooth());
    cut_walls(moment);
  }

  void cut_walls(int moment) {
    recut_->move_to(moment, are_smooth());
    medium_->follow_walls(moment);
    if (bodies_->may_enclose()) projection_->regions.find_pockets();
  }

  /// Finishes a prediction, once the walls have moved.
  void apply_wall_friction(const StageFields<Real>& stage) {
    const Box window = domain_->geometry.window();
    const MoversView before = recut_->at(stage.number);
    if (domain_->walls_cross_cells() && !are_smooth())
      recut_->launch(window, ChangeSides<Real>{mesh(), owners(), before, recut_->turned_corners(),
                                               stage.from, stage.predicted});
    if (stage.is_implicit)
      recut_->launch(window, LeadWalls<Real>{mesh(), owners(), before, stage.values, stage.from,
                                             stage.predicted});
    surfaces_.lead(stage);
    recut_->launch_near_walls(OneAfterOther<ApplyWallFriction<Real>, SetConductances<Real>>{
        {mesh(), stage.values, stage.predicted, stage.impulse},
        projection_->matrix.setter(stage.values)});
  }

  /// On the geometry of a moment, which must be the one that viscosity acts on in that stage.
  void remove_joint_friction(const StageFields<Real>& stage, int moment) {
    recut_->launch(domain_->geometry.window(),
                   RemoveJointFriction<Real>{mesh(), owners(), recut_->at(moment), stage.values,
                                             stage.is_implicit, stage.impulse});
  }

  Domain<Backend, Real>* domain_;
  MovingBodies* bodies_;  // this and the next are null if all walls are at rest
  Recut<Backend, Real>* recut_;
  Medium<Backend, Real>* medium_;
  Projection<Backend, Real>* projection_;
  Diagnostics<Backend, Real>* diagnostics_;
  GraphCache<Backend>* graphs_;
  FlowState<Backend, Real>* state_;
  SurfaceFlow<Backend, Real> surfaces_;
  std::optional<FlowFields<Backend, Real>> before_step_;  // if a step may have to be taken again
  std::vector<Bounds> cut_;  // within which the geometry is not that of the still solids
  bool is_recorded_smooth_ = false;
};

}  // namespace eddyline
