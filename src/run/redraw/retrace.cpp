#include "run/redraw/retrace.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "geometry/moving/placement.hpp"
#include "grid/degree.hpp"
#include "output/layout.hpp"
#include "setup/derived/setup_sequence.hpp"
#include "simulation/glides.hpp"

namespace eddyline {

Retrace::Retrace(const Setup& setup, const std::filesystem::path& folder)
    : setup_(&setup),
      waiting_(setup.events),
      held_(setup.flow.bodies),
      bodies_(held_),
      history_(folder / layout::history),
      forces_(folder / layout::forces) {
  for (const Body& body : bodies_) first_poses_.try_emplace(body.name, pose_of(body));
  const auto is_stop = [](const Event& event) {
    return std::holds_alternative<Stop>(event.action);
  };
  if (const auto stop = std::ranges::find_if(waiting_, is_stop); stop != waiting_.end()) {
    waiting_ = {waiting_.begin(), std::ranges::upper_bound(waiting_, stop->time, {}, &Event::time)};
  }
}

double Retrace::start_of_step_to(double time) {
  constexpr double rounding = 1e-14;  // of a time less its step
  const auto step = history_.column("step");
  const auto t = history_.column("t");
  const auto dt = history_.column("dt");
  while (step && t && dt && step_end_ < time && history_.next()) {
    const bool follows = history_.number(*step) == step_ + 1;
    step_ = history_.number(*step);
    const double before = std::exchange(step_end_, history_.number(*t));
    step_start_ = follows ? before : step_end_ * (1 + rounding) - history_.number(*dt);
  }
  return step_end_ == time ? step_start_ : std::nextafter(time, -1.0);
}

void Retrace::play(const Event& event) {
  const Setup* next = setup_after(event);
  if (next == nullptr) return;
  if (const auto* drag = std::get_if<Drag>(&event.action)) {
    grab(held_, drag->body, {.start = event.time, .until = drag->until});
  }
  held_ = retargeted(held_, next->flow.bodies, event.time);
  setup_ = next;
  const std::vector<Body>& bodies = next->flow.bodies;
  for (const Body& body : bodies) first_poses_.try_emplace(body.name, pose_of(body));
  const auto is_gone = [&](const auto& known) {
    return std::ranges::find(bodies, known.first, &Body::name) == bodies.end();
  };
  std::erase_if(first_poses_, is_gone);
  std::erase_if(places_, is_gone);
}

void Retrace::read_places(double time) {
  const auto t = forces_.column("t");
  const auto name = forces_.column("body");
  const auto x = forces_.column("x");
  const auto y = forces_.column("y");
  const auto angle = forces_.column("angle");
  if (!t || !name || !x || !y || !angle) return;
  for (has_row_ = has_row_ || forces_.next(); has_row_ && forces_.number(*t) <= time;
       has_row_ = forces_.next()) {
    const Coordinates place{forces_.number(*x), forces_.number(*y),
                            forces_.number(*angle) * degree};
    if (std::isfinite(place[0] + place[1] + place[turning]))
      places_[std::string(forces_.text(*name))] = place;
  }
}

std::vector<Body> Retrace::placed_bodies() const {
  std::vector<Body> placed;
  for (const Body& body : bodies_) {
    const auto place = places_.find(body.name);
    Coordinates by{};
    for (std::size_t n = 0; n < by.size(); ++n) {
      if (const auto& path = body.movement.paths.at(n)) {
        by.at(n) = (n == turning ? degree : 1) * (*path)(0, 0, time_);
      } else if (body.movement.springs.at(n) && place != places_.end()) {
        by.at(n) = place->second.at(n) - (pose_of(body).at(n) - first_poses_.at(body.name).at(n));
      }
    }
    placed.push_back(displaced(body, by));
  }
  return placed;
}

void Retrace::advance(double time, bool after_events) {
  if (!waiting_.empty()) {
    const double limit = after_events ? time : start_of_step_to(time);
    for (; !waiting_.empty() && waiting_.front().time <= limit; waiting_ = waiting_.subspan(1)) {
      play(waiting_.front());
    }
  }
  time_ = time;
  bodies_ = glided(held_, setup_->flow.bodies, time);
  const auto is_mounted = [](const Body& body) { return body.movement.is_mounted(); };
  if (std::ranges::any_of(bodies_, is_mounted)) read_places(time);
}

}  // namespace eddyline
