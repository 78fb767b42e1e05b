#include "flow/bodies/moving_bodies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "expression/rate.hpp"
#include "flow/diagnostics/axial_load.hpp"
#include "geometry/moving/placement.hpp"
#include "grid/degree.hpp"
#include "storage/archive.hpp"

namespace eddyline {
namespace {

/// A step is chosen to move a wall by about a cell for each coordinate.
constexpr double most_cells_in_a_step = 4;

Point linear_part(const Coordinates& coordinates) {
  return {coordinates[0], coordinates[1]};
}

/// a + factor·b
Coordinates sum(Coordinates a, double factor, const Coordinates& b) {
  for (std::size_t n = 0; n < a.size(); ++n) a.at(n) += factor * b.at(n);
  return a;
}

std::string key_of_path(const Body& body) {
  return fmt::format("bodies.{}.motion", body.name);
}

}  // namespace

void MotionHistory::archive(const Archive& to) {
  const auto columns = [](BodyState& state) {
    auto& [x, y, angle] = state.displacement;
    auto& [u, v, spin] = state.velocity;
    return std::tie(x, y, angle, u, v, spin);
  };
  to.table("states", states, columns);
  glides.resize(states.size());
  if (!to.restoring() || to.has("glides")) to.table("glides", glides, columns);
  to.table("swept", swept, [](Bounds& bounds) {
    return std::tie(bounds.low.x, bounds.low.y, bounds.high.x, bounds.high.y);
  });
  to("coupling", coupling);
}

MovingBodies::MovingBodies(const FlowSetup& setup, const Solids& still, MotionHistory& history,
                           double time)
    : setup_(&setup),
      movers_(setup.bodies, setup.grid, still),
      mounts_(movers_, setup.fluid.density, setup.grid),
      history_(&history) {
  history = {States(movers_.count()), States(movers_.count()), {}, mounts_.first_coupling()};
  for (int mover = 0; mover < movers_.count(); ++mover) {
    for (std::size_t n = 0; const auto& spring : movers_.body(mover).movement.springs) {
      history.states[mover].velocity.at(n++) = spring.value_or(Spring{}).velocity;
    }
  }
  jump(time);
  fixed_films_ = film_pieces(setup, movers_, view(), false);
}

void MovingBodies::stand() {
  times_.fill(0);
  states_.fill(history_->states);
  glides_.fill(history_->glides);
  lay_out();
}

void MovingBodies::jump(double time) {
  history_->states = on_paths(time);
  for (int mover = 0; mover < movers_.count(); ++mover) {
    const Body& body = movers_.body(mover);
    if (!body.movement.glide) continue;
    const Glide& glide = *body.movement.glide;
    const double pace =
        time < glide.until
            ? std::min(glide.most_speed / speed_of(mover, glide), 1.0) / (glide.until - glide.start)
            : 0;
    history_->glides[mover] = {sum(glide.pose_at(time), -1, pose_of(body)),
                               sum({}, pace, sum(glide.to, -1, glide.from))};
  }
  stand();
  history_->swept = swept_;
}

void MovingBodies::resume() {
  const auto& [states, glides, swept, coupling] = *history_;
  const auto is_finite = [](const BodyState& state) {
    const Coordinates& at = state.displacement;
    return std::isfinite(at[0] + at[1] + at[turning]);
  };
  const auto is_ordered = [](Bounds of) { return of.low.x <= of.high.x && of.low.y <= of.high.y; };
  if (std::ssize(states) != movers_.count() || glides.size() != states.size() ||
      swept.size() != states.size() ||
      coupling.debt.size() != mounts_.first_coupling().debt.size() ||
      !std::ranges::all_of(states, is_finite) || !std::ranges::all_of(glides, is_finite) ||
      !std::ranges::all_of(swept, is_ordered)) {
    throw DamagedCheckpoint("its simulation/flow/motion does not fit the bodies");
  }
  stand();
  swept_ = swept;
}

void MovingBodies::take_over(const MovingBodies& before) {
  for (int mover = 0; mover < movers_.count(); ++mover) {
    for (int old = 0; old < before.movers_.count(); ++old) {
      const Body& was = before.movers_.body(old);
      if (was.name != movers_.body(mover).name) continue;
      for (std::size_t n = 0; n < was.movement.springs.size(); ++n) {
        if (!was.movement.springs.at(n) || !movers_.body(mover).movement.springs.at(n)) continue;
        history_->states[mover].displacement.at(n) =
            before.history_->states[old].displacement.at(n);
        history_->states[mover].velocity.at(n) = before.history_->states[old].velocity.at(n);
      }
    }
  }
  stand();
  history_->swept = swept_;
}

/// The free coordinates are left as they were after the last step.
MovingBodies::States MovingBodies::on_paths(double time) const {
  States states = history_->states;
  for (int mover = 0; mover < movers_.count(); ++mover) {
    const Body& body = movers_.body(mover);
    for (std::size_t n = 0; n < body.movement.paths.size(); ++n) {
      const std::optional<Expression>& path = body.movement.paths.at(n);
      if (body.movement.springs.at(n)) continue;
      const double unit = n == turning ? degree : 1;
      const double place = states[mover].displacement.at(n) = path ? unit * (*path)(0, 0, time) : 0;
      const double velocity = states[mover].velocity.at(n) = path ? unit * rate_of(*path, time) : 0;
      if (std::isfinite(place) && std::isfinite(velocity)) continue;
      const std::string key = fmt::format("{}.{}", key_of_path(body), coordinate_names.at(n));
      throw SetupError(key,
                       fmt::format("{} or its rate is not a finite number at t = {:g}", key, time));
    }
  }
  return states;
}

double MovingBodies::distance_from_paths(double time) const {
  double distance = 0;
  for (int mover = 0; const BodyState& due : on_paths(time)) {
    const Coordinates way = sum(due.displacement, -1, history_->states[mover].displacement);
    if (movers_.list()[mover].moves_through_grid)
      distance = std::max(distance, movers_.travel(mover, way));
    ++mover;
  }
  return distance;
}

BodyState MovingBodies::total(int mover, int moment) const {
  const BodyState& own = states_.at(moment)[mover];
  const BodyState& glide = glides_.at(moment)[mover];
  return {sum(own.displacement, 1, glide.displacement), sum(own.velocity, 1, glide.velocity)};
}

double MovingBodies::speed_of(int mover, const Glide& glide) const {
  return glide.until > glide.start
             ? movers_.travel(mover, sum(glide.to, -1, glide.from)) / (glide.until - glide.start)
             : 0;
}

double MovingBodies::glide_speed(double time) const {
  double speed = 0;
  for (int mover = 0; mover < movers_.count(); ++mover) {
    const std::optional<Glide>& glide = movers_.body(mover).movement.glide;
    if (glide && time < glide->until)
      speed = std::max(speed, std::min(speed_of(mover, *glide), glide->most_speed));
  }
  return speed;
}

bool MovingBodies::may_ram(double time) const {
  for (int mover = 0; mover < movers_.count(); ++mover) {
    const std::optional<Glide>& glide = movers_.body(mover).movement.glide;
    if (glide && time < glide->until && speed_of(mover, *glide) > glide->most_speed) return true;
  }
  if (glide_speed(time) == 0) return false;
  std::vector<RigidMotion> now(motions_.end() - movers_.count(), motions_.end());
  return survey_nearness(movers_, now) != Nearness::apart;
}

double MovingBodies::cfl_rate(double time) const {
  double speed = 0;
  for (int mover = 0; mover < movers_.count(); ++mover)
    speed = std::max(speed, movers_.travel(mover, history_->states[mover].velocity));
  return std::max((speed + glide_speed(time)) / setup_->grid.smallest_width(),
                  setup_->time.cfl * mounts_.step_rate(history_->states));
}

void MovingBodies::plan(double start, const std::array<double, stage_count>& ends, bool ramps) {
  times_[0] = start;
  states_[0] = history_->states;
  glides_.fill(history_->glides);
  for (int stage = 0; stage < stage_count; ++stage) {
    times_.at(stage + 1) = ends.at(stage);
    states_.at(stage + 1) = on_paths(ends.at(stage));
  }
  if (ramps) plan_ramps();
  is_flicked_ = false;
  States totals;
  for (int mover = 0; mover < movers_.count(); ++mover) {
    check_travel(mover);
    if (const auto& glide = movers_.body(mover).movement.glide) plan_glide(mover, *glide);
    totals.push_back(total(mover, 0));
  }
  if (!mounts_.empty())
    mounts_.begin(history_->coupling, states_.front(), states_.back(), totals,
                  times_.back() - start);
  lay_out();
}

/// How far a body that keeps its place has turned does not matter.
void MovingBodies::plan_ramps() {
  const States due = on_paths(times_.front());
  const double dt = times_.back() - times_.front();
  for (int mover = 0; mover < movers_.count(); ++mover) {
    if (!movers_.list()[mover].moves_through_grid) continue;
    const Coordinates lag = sum(states_[0][mover].displacement, -1, due[mover].displacement);
    for (int moment = 1; moment < moment_count; ++moment) {
      auto& [displacement, velocity] = states_.at(moment)[mover];
      displacement = sum(displacement, (times_.back() - times_.at(moment)) / dt, lag);
      velocity = sum(velocity, -1 / dt, lag);
    }
  }
}

/// The way that it goes in the step is spread over all of it, so that its walls displace as much
/// fluid as they sweep in the step of its arrival too.
void MovingBodies::plan_glide(int mover, const Glide& glide) {
  const Coordinates from = glides_[0][mover].displacement;
  const Coordinates to = sum(glide.pose_at(times_.back()), -1, pose_of(movers_.body(mover)));
  const Coordinates way = sum(to, -1, from);
  const double dt = times_.back() - times_.front();
  const double speed = movers_.travel(mover, way) / dt;
  const double most = std::min(speed_of(mover, glide), glide.most_speed);
  is_flicked_ = is_flicked_ || (speed > most && most == glide.most_speed);
  for (int moment = 1; moment < moment_count; ++moment) {
    glides_.at(moment)[mover] = {sum(to, (times_.at(moment) - times_.back()) / dt, way),
                                 sum({}, (speed > most ? most / speed : 1) / dt, way)};
  }
}

void MovingBodies::check_travel(int mover) const {
  if (!movers_.list()[mover].moves_through_grid) return;
  const Coordinates& from = states_.front()[mover].displacement;
  const double travel = movers_.travel(mover, sum(states_.back()[mover].displacement, -1, from));
  const Grid& grid = setup_->grid;
  const Point at = movers_.list()[mover].pivot + linear_part(total(mover, 0).displacement);
  const double cells =
      travel / std::min(grid.x.width(grid.x.cell_at(at.x)), grid.y.width(grid.y.cell_at(at.y)));
  if (cells <= most_cells_in_a_step) return;
  const Body& body = movers_.body(mover);
  throw SetupError(key_of_path(body),
                   fmt::format("'{}' would jump by {:.0f} cells in the step after t = {:g}; make "
                               "its motion continuous{}",
                               body.name, cells, times_.front(),
                               setup_->time.step ? ", or time.step shorter" : ""));
}

void MovingBodies::lay_out() {
  motions_.clear();
  swept_.assign(movers_.count(), no_bounds);
  const double dt = times_.back() - times_.front();
  for (int moment = 0; moment < moment_count; ++moment) {
    if (dt > 0 && !mounts_.empty())
      mounts_.place(states_.at(moment), (times_.at(moment) - times_[0]) / dt);
    for (int mover = 0; mover < movers_.count(); ++mover) {
      motions_.push_back(movers_.motion(mover, total(mover, moment)));
      swept_[mover] = hull(swept_[mover], motions_.back().felt);
    }
    nearness_ = moment == 0
                    ? Nearness::apart
                    : std::max(nearness_,
                               survey_nearness(movers_, std::span(motions_).last(movers_.count())));
  }
}

Point MovingBodies::middle_pivot(int mover) const {
  return (motions().first(movers_.count())[mover].pivot +
          motions().last(movers_.count())[mover].pivot) *
         0.5;
}

/// The walls' impulses count the inside of a body as fluid, so they include what it took to
/// accelerate that. The moments are of the step's end, and are first taken back to its middle,
/// as is that of the buoyancy.
Coordinates MovingBodies::inertia_of_displaced_fluid(int mover, AreaMoments moments,
                                                     Point gradient) const {
  const BodyState start = total(mover, 0);
  const BodyState end = total(mover, stage_count);
  const Point first_at_end = moments.first;
  auto& [area, first, polar] = moments;
  if (movers_.list()[mover].moves_through_grid && !movers_.list()[mover].inverted) {
    const Point ahead = (linear_part(end.displacement) - linear_part(start.displacement)) * 0.5;
    const double turn = (end.displacement[turning] - start.displacement[turning]) / 2;
    polar += area * dot(ahead, ahead) - 2 * dot(first, ahead);
    first = turned_back(first - ahead * area, {std::cos(turn), std::sin(turn)});
  }
  const double dt = times_.back() - times_.front();
  const Point acceleration = (linear_part(end.velocity) - linear_part(start.velocity)) * (1 / dt);
  const double spin = (start.velocity[turning] + end.velocity[turning]) / 2;
  const double spin_up = (end.velocity[turning] - start.velocity[turning]) / dt;
  const Point force =
      acceleration * area + Point{-first.y, first.x} * spin_up - first * square(spin);
  const double density = setup_->fluid.density;
  return {density * force.x, density * force.y,
          density * (cross(first, acceleration) + polar * spin_up +
                     cross(first_at_end - first, gradient))};
}

bool MovingBodies::conclude(std::span<BodyLoad> loads, std::span<const AreaMoments> moments,
                            Point gradient, double flow_speed) {
  const auto early = motions().subspan(movers_.count(), movers_.count());
  const MoverTree tree(movers_.view(early).tree(), early);
  const MoversView midway = movers_.view(early).with(tree);
  if (may_touch()) {
    add_film_shear(*setup_, film_pieces(*setup_, movers_, midway, true), midway, loads);
  }
  add_film_shear(*setup_, may_touch() ? film_pieces(*setup_, movers_, midway, false) : fixed_films_,
                 midway, loads);
  std::vector<Coordinates> forces;
  for (int mover = 0; mover < movers_.count(); ++mover) {
    const int body = movers_.list()[mover].body;
    BodyLoad& load = loads[body];
    const Coordinates inertia = inertia_of_displaced_fluid(mover, moments[body], gradient);
    load.force = load.force + linear_part(inertia);
    load.moment += inertia[turning];
    const Coordinates& force =
        forces.emplace_back(Coordinates{load.force.x, load.force.y, load.moment});
    const auto power_at = [&](int moment) {
      const Coordinates velocity = total(mover, moment).velocity;
      return std::inner_product(force.begin(), force.end(), velocity.begin(), 0.0);
    };
    load.power = (power_at(0) + power_at(stage_count)) / 2;
  }
  for (BodyLoad& load : loads) keep_to_axis(setup_->grid, load);
  if (!mounts_.empty()) {
    std::optional<Coupling> coupling = mounts_.review(forces, flow_speed);
    if (!coupling) {
      lay_out();
      return false;
    }
    history_->coupling = std::move(*coupling);
  }
  history_->states = states_.back();
  history_->glides = glides_.back();
  history_->swept = swept_;
  return true;
}

void MovingBodies::tell_places(std::span<BodyLoad> loads) const {
  for (int mover = 0; mover < movers_.count(); ++mover) {
    loads[movers_.list()[mover].body].displacement = history_->states[mover].displacement;
  }
}

}  // namespace eddyline
