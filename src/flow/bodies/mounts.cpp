#include "flow/bodies/mounts.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "storage/archive.hpp"

namespace eddyline {
namespace {

using Vector = std::vector<double>;

/// The velocity that a body may lack after a step, as a share of the highest speed.
constexpr double tolerance = 5e-4;
/// Until H has learnt this often, steps are held to a hundredth of that.
constexpr int first_lessons = 6;
constexpr int most_attempts = 12;
/// With the whole of H, guesses would swing once the added mass had grown by a third.
constexpr double caution = 0.8;
/// A gap closes by no more than one part in this many in a step.
constexpr double steps_to_close = 3;
constexpr double steps_in_a_period = 40;

double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// a + factor·b
Vector sum(Vector a, double factor, const Vector& b) {
  for (std::size_t n = 0; n < a.size(); ++n) a[n] += factor * b[n];
  return a;
}

/// The matrix is symmetric, so a value of 0 spares a row.
Vector product(const Vector& matrix, const Vector& values) {
  const std::size_t count = values.size();
  Vector result(count);
  for (std::size_t row = 0; row < count; ++row) {
    const double value = values[row];
    if (value == 0) continue;
    for (std::size_t n = 0; n < count; ++n) result[n] += matrix[row * count + n] * value;
  }
  return result;
}

}  // namespace

void Coupling::archive(const Archive& to) {
  to("debt", debt);
  to("trend", trend);
  to("mobility", mobility);
  to("lessons", lessons);
  const std::size_t count = debt.size();
  to.require(trend.size() == count, "trend");
  to.require(mobility.size() == count * count, "mobility");
}

Mounts::Mounts(const Movers& movers, double density, const Grid& grid)
    : movers_(&movers), contacts_(movers) {
  for (int mover = 0; mover < movers.count(); ++mover) {
    first_free_.push_back(free_.size());
    const Movement& movement = movers.body(mover).movement;
    const double reach = movers.reach(mover);
    // A body of revolution is a ring, or at the axis about as large as a ball.
    const double radius = std::max(std::abs(movers.list()[mover].pivot.y), reach / 6);
    const double disc = density * std::numbers::pi * square(reach) * grid.depth(radius);
    for (std::size_t coordinate = 0; coordinate < movement.springs.size(); ++coordinate) {
      const std::optional<Spring>& spring = movement.springs.at(coordinate);
      if (!spring) continue;
      // Those of a flat plate as long as the body, which no shape in open fluid much exceeds.
      free_.push_back(coordinate == turning
                          ? Freedom{mover, coordinate, &*spring, movement.inertia,
                                    disc * square(reach) / 8, reach}
                          : Freedom{mover, coordinate, &*spring, movement.mass, disc, 1,
                                    coordinate == 0 && movement.springs[1].has_value()});
    }
  }
  first_free_.push_back(free_.size());
}

double Mounts::Limit::dot(const Vector& values) const {
  double total = 0;
  for (const auto& [n, entry] : row) total += entry * values[n];
  return total;
}

Coupling Mounts::first_coupling() const {
  const std::size_t count = free_.size();
  Coupling coupling{Vector(count), Vector(count), Vector(count * count)};
  for (std::size_t n = 0; n < count; ++n) {
    coupling.mobility[n * count + n] = 1 / (free_[n].mass + free_[n].fluid_mass);
  }
  return coupling;
}

double Mounts::step_rate(std::span<const BodyState> states) const {
  const double cell = movers_->grid().smallest_width();
  double rate = 0;
  for (const Freedom& one : free_) {
    const Spring& spring = *one.spring;
    const double mass = one.mass + one.fluid_mass / 4;
    const double pull =
        spring.load - spring.stiffness * states[one.mover].displacement.at(one.coordinate);
    rate =
        std::max({rate, std::sqrt(std::abs(pull) / mass * one.arm / cell),
                  steps_in_a_period * std::sqrt(spring.stiffness / mass) / (2 * std::numbers::pi)});
  }
  return rate;
}

double Mounts::known_speed() const {
  const double way = length(movers_->grid().bounds().size());
  double speed = 0;
  for (const Freedom& one : free_) {
    const double acceleration = std::abs(one.spring->load) / (one.mass + one.fluid_mass) * one.arm;
    speed = std::max(speed,
                     std::abs(one.spring->velocity) * one.arm + std::sqrt(2 * acceleration * way));
  }
  return speed;
}

Vector Mounts::turned_with_bodies(Vector values, double sense) const {
  for (std::size_t n = 0; n < free_.size(); ++n) {
    if (!free_[n].turns_with_next || (values[n] == 0 && values[n + 1] == 0)) continue;
    const double angle = sense * starts_[free_[n].mover].displacement[turning];
    const Point now = turned({values[n], values[n + 1]}, {std::cos(angle), std::sin(angle)});
    values[n] = now.x;
    values[n + 1] = now.y;
  }
  return values;
}

Vector Mounts::response_to(const Vector& impulse) const {
  return turned_with_bodies(product(coupling_.mobility, turned_with_bodies(impulse, -1)), 1);
}

double Mounts::wall_speed(const Vector& velocities) const {
  double speed = 0;
  for (std::size_t n = 0; n < free_.size(); ++n) {
    speed = std::max(speed, std::abs(velocities[n]) * free_[n].arm);
  }
  return speed;
}

std::optional<Mounts::Limit> Mounts::limit_of(const Contact& contact,
                                              std::span<const BodyState> ends) const {
  // A body that has crept too near is eased off. Were it jammed, and that went by dt alone, it
  // would speed up as its steps shrink.
  constexpr double most_easing = 0.1;
  const BodyState& own = starts_[contact.parties[0].mover];
  const double speed = std::hypot(own.velocity[0], own.velocity[1]) +
                       std::abs(own.velocity[turning]) * movers_->reach(contact.parties[0].mover);
  Limit limit{{}, std::min(-contact.room / (steps_to_close * dt_), most_easing * speed)};
  double leverage = 0;
  for (const auto& [mover, widens] : contact.parties) {
    if (mover < 0) continue;
    Coordinates velocity = ends[mover].velocity;
    for (std::size_t n = first_free_[mover]; n < first_free_[mover + 1]; ++n) {
      const std::size_t coordinate = free_[n].coordinate;
      velocity.at(coordinate) = starts_[mover].velocity.at(coordinate);
      limit.row.emplace_back(n, widens.at(coordinate));
      leverage = std::max(leverage, std::abs(widens.at(coordinate)) / free_[n].arm);
    }
    limit.least -= std::inner_product(widens.begin(), widens.end(), velocity.begin(), 0.0);
  }
  // A body that can only slide along a wall does not hit it.
  constexpr double least_leverage = 0.05;
  return leverage > least_leverage ? std::optional(std::move(limit)) : std::nullopt;
}

/// Gauss-Seidel over the contacts, none of which may pull.
Vector Mounts::obey_limits(Vector& change) const {
  constexpr int most_sweeps = 200;
  Vector pushes(limits_.size());
  std::vector<Vector> responses(limits_.size());
  Vector impulse(free_.size());
  for (int sweep = 0; sweep < most_sweeps; ++sweep) {
    const Vector before = change;
    for (std::size_t n = 0; n < limits_.size(); ++n) {
      const Limit& limit = limits_[n];
      const double lack = limit.least - limit.dot(change);
      if (lack <= 0 && pushes[n] == 0) continue;
      if (responses[n].empty()) {
        Vector row(free_.size());
        for (const auto& [place, entry] : limit.row) row[place] = entry;
        responses[n] = response_to(row);
      }
      const double more = std::max(lack / limit.dot(responses[n]), -pushes[n]);
      pushes[n] += more;
      change = sum(std::move(change), more, responses[n]);
      for (const auto& [place, entry] : limit.row) impulse[place] += more * entry;
    }
    if (wall_speed(sum(before, -1, change)) <= 1e-9 * wall_speed(change)) break;
  }
  return impulse;
}

void Mounts::begin(const Coupling& coupling, std::span<const BodyState> starts,
                   std::span<const BodyState> ends, std::span<const BodyState> places, double dt) {
  coupling_ = coupling;
  starts_.assign(starts.begin(), starts.end());
  dt_ = dt;
  last_attempt_.reset();
  attempts_ = 0;
  limits_.clear();
  for (const Contact& contact : contacts_.near(places)) {
    if (auto limit = limit_of(contact, ends)) limits_.push_back(std::move(*limit));
  }
  change_ = sum(sum(Vector(free_.size()), dt, coupling.trend), caution, response_to(coupling.debt));
  obey_limits(change_);
}

void Mounts::place(std::span<BodyState> states, double share) const {
  for (std::size_t n = 0; n < free_.size(); ++n) {
    const std::size_t coordinate = free_[n].coordinate;
    const BodyState& start = starts_[free_[n].mover];
    BodyState& state = states[free_[n].mover];
    const double velocity = start.velocity.at(coordinate);
    state.velocity.at(coordinate) = velocity + share * change_[n];
    state.displacement.at(coordinate) =
        start.displacement.at(coordinate) + share * dt_ * (velocity + share * change_[n] / 2);
  }
}

/// The spring and the damper act by the trapezoid rule, which adds no damping of its own.
Vector Mounts::debt_after(std::span<const Coordinates> forces) const {
  Vector debt = coupling_.debt;
  for (std::size_t n = 0; n < free_.size(); ++n) {
    const auto& [mover, coordinate, spring, mass, fluid_mass, arm, turns] = free_[n];
    const double velocity = starts_[mover].velocity.at(coordinate) + change_[n] / 2;
    const double place = starts_[mover].displacement.at(coordinate) + velocity * dt_ / 2;
    const double force = forces[mover].at(coordinate) + spring->load - spring->stiffness * place -
                         spring->damping * velocity;
    debt[n] += force * dt_ - mass * change_[n];
  }
  return debt;
}

void Mounts::learn(const Attempt& earlier, const Attempt& later) {
  const Vector step = turned_with_bodies(sum(later.change, -1, earlier.change), -1);
  const Vector paid = turned_with_bodies(sum(earlier.debt, -1, later.debt), -1);
  const Vector expected = product(coupling_.mobility, paid);
  const double curvature = dot(step, paid);
  // No fluid makes a body lighter, so a lesson that says so is noise.
  double least = 0;
  for (std::size_t n = 0; n < free_.size(); ++n) least += free_[n].mass * square(step[n]) / 2;
  if (curvature <= least) return;

  const double weight = 1 + dot(paid, expected) / curvature;
  const Vector half =
      sum(sum(Vector(step.size()), weight / 2 / curvature, step), -1 / curvature, expected);
  for (std::size_t i = 0; i < step.size(); ++i) {
    double* const row = &coupling_.mobility[i * step.size()];
    for (std::size_t j = 0; j < step.size(); ++j) row[j] += step[i] * half[j] + half[i] * step[j];
  }
  ++coupling_.lessons;
}

std::optional<Coupling> Mounts::review(std::span<const Coordinates> forces, double flow_speed) {
  const Attempt attempt{change_, debt_after(forces)};
  if (last_attempt_) learn(*last_attempt_, attempt);
  Vector better = sum(change_, 1, response_to(attempt.debt));
  const Vector from_contacts = obey_limits(better);
  const Vector correction = sum(better, -1, change_);

  const double allowed = tolerance * (coupling_.lessons < first_lessons ? 0.01 : 1) *
                         std::max(flow_speed, wall_speed(better));
  const double lack = wall_speed(correction);
  if (lack > allowed && ++attempts_ < most_attempts) {
    // A wild guess would carry a body across more cells than a step can follow.
    const double most = movers_->grid().smallest_width() / dt_;
    change_ = sum(std::move(change_), std::min(most / lack, 1.0), correction);
    last_attempt_ = attempt;
    return std::nullopt;
  }
  const Vector unforeseen = response_to(sum(attempt.debt, -1, coupling_.debt));
  coupling_.trend = sum(Vector(free_.size()), 1 / dt_, sum(change_, caution, unforeseen));
  coupling_.debt = sum(attempt.debt, 1, from_contacts);
  return std::move(coupling_);
}

}  // namespace eddyline
