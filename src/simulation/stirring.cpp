#include "simulation/stirring.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "storage/archive.hpp"

namespace eddyline {
namespace {

/// A stream that crosses the brush then comes most of the way to its velocity.
constexpr double pushes_per_radius = 2;
/// Each firm push halves what is missing to the brush's velocity, so more would add little.
constexpr std::size_t most_rounds = 4;
/// What is left of a strength by rounding is not worth a projection.
constexpr double least_strength = 1e-9;

}  // namespace

void Stirring::begin(const Stir& stir, double start, double flow_speed) {
  const double speed = std::max(length(stir.velocity.value_or(Point{})), flow_speed);
  strokes_.push_back(
      {stir, start, std::max(1 / (stir.until - start), pushes_per_radius * speed / stir.radius)});
}

void Stirring::Stroke::archive(const Archive& to) {
  to("brush", stir.at.x, stir.at.y, stir.radius);
  to("until", stir.until);
  to("done", done);
  to("rate", rate);
  if (to.restoring() && to.has("velocity")) stir.velocity.emplace();
  if (stir.velocity) to("velocity", stir.velocity->x, stir.velocity->y);
  if (to.restoring() && to.has("color")) stir.color.emplace();
  if (stir.color) {
    to("color/red", stir.color->r);
    to("color/green", stir.color->g);
    to("color/blue", stir.color->b);
  }
  if (to.restoring() ? !to.has("scalars") : stir.scalars.empty()) return;
  std::vector<std::pair<int, double>> values(stir.scalars.begin(), stir.scalars.end());
  to.table("scalars", values, [](auto& one) { return std::tie(one.first, one.second); });
  stir.scalars = {values.begin(), values.end()};
}

void Stirring::archive(const Archive& to) {
  to("stirs", strokes_);
}

double Stirring::speed() const {
  double speed = 0;
  for (const Stroke& stroke : strokes_) {
    speed = std::max(speed, length(stroke.stir.velocity.value_or(Point{})));
  }
  return speed;
}

std::vector<std::vector<Brush>> Stirring::take(double time) {
  std::vector<std::vector<Brush>> rounds;
  for (Stroke& stroke : strokes_) {
    const Stir& stir = stroke.stir;
    const double reached = std::clamp(time, stroke.done, stir.until);
    double owed = stir.velocity ? stroke.rate * (reached - stroke.done) : 0;
    stroke.done = reached;
    for (std::size_t round = 0; round < most_rounds && owed > least_strength; ++round) {
      if (round == rounds.size()) rounds.emplace_back();
      rounds[round].push_back({stir.at, stir.radius, *stir.velocity, std::min(owed, 1.0)});
      owed -= 1;
    }
  }
  std::erase_if(strokes_, [](const Stroke& stroke) { return stroke.done >= stroke.stir.until; });
  return rounds;
}

}  // namespace eddyline
