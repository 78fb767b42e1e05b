#include "simulation/steady/load_gauge.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <ranges>
#include <span>
#include <utility>

#include "geometry/periodic.hpp"
#include "geometry/solid/outlines.hpp"
#include "grid/degree.hpp"

namespace eddyline {

LoadGauge::LoadGauge(Simulation& simulation) : simulation_(&simulation) {
  const FlowSetup& flow = simulation.setup()->flow;
  const Solids solids(flow.bodies, flow.grid);
  std::vector<WallSite> sites;
  for (int body = 0; body < std::ssize(flow.bodies); ++body) {
    const auto loops = wetted_surface(flow.bodies, body, flow.grid, solids);
    for (const SurfacePoint& point : std::views::join(loops)) {
      const Point at = brought_inside(point.at, flow.grid);
      sites.push_back(
          {at, point.normal, {flow.grid.x.cell_at(at.x), flow.grid.y.cell_at(at.y)}, body});
      areas_.push_back(point.length * (flow.grid.axisymmetric ? at.y : 1));
    }
  }
  sites_ = std::make_shared<const std::vector<WallSite>>(std::move(sites));
}

void LoadGauge::look() {
  Point force;
  for (std::size_t n = 0; const WallSample& sample : simulation_->sample_walls(sites_)) {
    if (!std::isnan(sample.pressure))
      force = force + (sample.friction - (*sites_)[n].normal * sample.pressure) * areas_[n];
    ++n;
  }
  const Setup& setup = *simulation_->setup();
  if (setup.flow.grid.axisymmetric) force.y = 0;
  const double angle = setup.reference.angle * degree;
  forces_.push_back(turned_back(force, {std::cos(angle), std::sin(angle)}));
}

double LoadGauge::range() const {
  constexpr std::size_t span = 6;
  if (forces_.size() < span || forces_.back().x == 0) return HUGE_VAL;
  const auto range_of = [&](double Point::* part) {
    const auto [least, most] = std::ranges::minmax(std::span(forces_).last(span), {}, part);
    return most.*part - least.*part;
  };
  return std::max(range_of(&Point::x) / std::abs(forces_.back().x),
                  range_of(&Point::y) / length(forces_.back()));
}

}  // namespace eddyline
