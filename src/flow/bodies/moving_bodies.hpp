// Where the bodies that move are during a step: on their paths, on their mounts, or in a drag.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "flow/bodies/film_shear.hpp"
#include "flow/bodies/mounts.hpp"
#include "flow/step_report.hpp"
#include "flow/stepping/stage.hpp"
#include "geometry/moving/nearness.hpp"
#include "setup/flow_setup.hpp"

namespace eddyline {

/// The part of a body that lies in the domain, about a pivot.
struct AreaMoments {
  double area = 0;
  Point first;
  double polar = 0;
};

/// What carries over between steps. Each list has an entry for each mover.
struct MotionHistory {
  std::vector<BodyState> states;  ///< On their paths and mounts,
  std::vector<BodyState> glides;  ///< and what drags add to that.
  std::vector<Bounds> swept;      ///< In the last step. The marks of the cut cells go by them.
  Coupling coupling;

  void archive(const Archive& to);
};

class MovingBodies {
 public:
  /// A step's start, and the end of each of its stages.
  static constexpr int moment_count = stage_count + 1;

  /// Sets the history, in which they stand as their paths have them at `time`, and on their mounts
  /// as at a run's start. All arguments must outlive it.
  MovingBodies(const FlowSetup& setup, const Solids& still, MotionHistory& history, double time);

  /// Goes on from a history that has been replaced. Throws if that does not fit the bodies.
  void resume();
  /// Those of the same names keep the state of each coordinate that is free before and after.
  void take_over(const MovingBodies& before);
  /// They jump to where their paths and glides have them.
  void jump(double time);
  /// How far that would take any of them through the grid.
  [[nodiscard]] double distance_from_paths(double time) const;

  [[nodiscard]] const Movers& movers() const { return movers_; }
  [[nodiscard]] bool may_repeat_steps() const { return !mounts_.empty(); }
  /// What a step must follow besides the paths, in cells crossed in unit time.
  [[nodiscard]] double cfl_rate(double time) const;
  /// That of the fastest wall that is being dragged.
  [[nodiscard]] double glide_speed(double time) const;
  /// Whether a drag may take one against other walls in the next step.
  [[nodiscard]] bool may_ram(double time) const;
  [[nodiscard]] double known_speed() const { return mounts_.known_speed(); }
  /// All bodies, at the end of the step that is laid out.
  [[nodiscard]] MoversView view() const { return movers_.view(motions().last(movers_.count())); }
  /// Whether one may touch another solid or a side during that step.
  [[nodiscard]] bool may_touch() const { return nearness_ >= Nearness::touching; }
  [[nodiscard]] bool may_enclose() const { return nearness_ == Nearness::enclosing; }

  /// Whether a drag takes one farther in that step than the velocity of its walls accounts for.
  [[nodiscard]] bool is_flicked() const { return is_flicked_; }

  /// Lays out a step whose stages end at these times. Throws a SetupError if a path jumps, unless
  /// the step `ramps`: bodies that are off their paths then join them by its end.
  void plan(double start, const std::array<double, stage_count>& ends, bool ramps);
  /// Each mover's motion at each moment of that step; before the first, where it stands.
  [[nodiscard]] std::span<const RigidMotion> motions() const { return motions_; }
  [[nodiscard]] std::span<const Bounds> swept() const { return swept_; }
  /// Halfway through the step. Moments are taken about it.
  [[nodiscard]] Point middle_pivot(int mover) const;

  /// Completes the loads of that step, which lack what it took to move the fluid that the bodies
  /// displace. Returns false if the step must be taken again, as it is now laid out. `gradient` is
  /// that of the pressure's datum.
  bool conclude(std::span<BodyLoad> loads, std::span<const AreaMoments> moments, Point gradient,
                double flow_speed);
  /// Notes in each load how far its body has come.
  void tell_places(std::span<BodyLoad> loads) const;

 private:
  using States = std::vector<BodyState>;

  [[nodiscard]] States on_paths(double time) const;
  /// With what drags add, at a moment of the step in hand.
  [[nodiscard]] BodyState total(int mover, int moment) const;
  /// Of a glide as a whole.
  [[nodiscard]] double speed_of(int mover, const Glide& glide) const;
  void stand();
  void plan_ramps();
  void plan_glide(int mover, const Glide& glide);
  void lay_out();
  void check_travel(int mover) const;
  [[nodiscard]] Coordinates inertia_of_displaced_fluid(int mover, AreaMoments moments,
                                                       Point gradient) const;

  const FlowSetup* setup_;
  Movers movers_;
  Mounts mounts_;
  MotionHistory* history_;
  std::vector<FilmPiece> fixed_films_;  // of the movers that keep their place

  // Of the step in hand.
  std::array<double, moment_count> times_{};
  std::array<States, moment_count> states_;
  std::array<States, moment_count> glides_;
  std::vector<RigidMotion> motions_;
  std::vector<Bounds> swept_;
  Nearness nearness_ = Nearness::apart;
  bool is_flicked_ = false;
};

}  // namespace eddyline
