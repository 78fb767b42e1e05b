#include "simulation/steady/load_gauge.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "geometry/transform.hpp"
#include "grid/degree.hpp"
#include "simulation/steady/coarse_grids.hpp"

namespace eddyline {

LoadGauge::LoadGauge(const Setup& setup, const Placement& placement)
    : twin_(Simulation::create(on_grid(setup, setup.flow.grid), placement)) {}

void LoadGauge::look(const StateValues& values) {
  const Setup& setup = *twin_->setup();
  twin_->leap_to(values, 0);
  constexpr int steps = 10;  // the force of the first is off by a few per cent
  for (int n = 0; n < steps; ++n) twin_->step(twin_->report().time + setup.flow.time.end);
  Point force;
  for (const BodyLoad& load : twin_->report().bodies) force = force + load.force;
  const double angle = setup.reference.angle * degree;
  forces_.push_back(turned_back(force, {std::cos(angle), std::sin(angle)}));
}

double LoadGauge::range() const {
  constexpr std::size_t span = 5;
  if (forces_.size() < span || forces_.back().x == 0) return HUGE_VAL;
  const auto range_of = [&](double Point::* part) {
    const auto [least, most] = std::ranges::minmax(std::span(forces_).last(span), {}, part);
    return most.*part - least.*part;
  };
  // A symmetric wing's lift flutters about 0, by far more than its drag does.
  constexpr double small_lift = 0.2;
  const Setup& setup = *twin_->setup();
  const double least_scale = small_lift * setup.flow.fluid.density / 2 * setup.reference.length *
                             square(setup.reference.velocity.value_or(0));
  return std::max(range_of(&Point::x) / std::abs(forces_.back().x),
                  range_of(&Point::y) / std::max(length(forces_.back()), least_scale));
}

}  // namespace eddyline
