#include "study/surface_profiles.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/outlines.hpp"
#include "output/layout.hpp"
#include "simulation/itinerary.hpp"

namespace eddyline {
namespace {

constexpr std::size_t signals_per_point = 2;
/// In steps. A wake behind a body 20 cells across is sampled seven times in a period. It is prime,
/// so that it does not keep time with the frames.
constexpr std::int64_t usual_stride = 23;
/// A short window is sampled more often, to get this many samples if they are cheap,
constexpr double samples_wanted = 64;
/// and this many in any case.
constexpr double fewest_samples = 8;
/// Before the window, samples serve only a run that is interrupted.
constexpr std::int64_t strides_before_window = 4;
/// The stride grows until the steps between two samples have this many cells for each point.
constexpr std::int64_t cells_per_point = 5'000;

WallSite site_of(const SurfacePoint& point, const Grid& grid) {
  Point at = point.at;
  for (const Axis axis : {Axis::x, Axis::y}) {
    const GridAxis& line = grid[axis];
    if (line.periodic())
      at[axis] -= line.span() * std::floor((at[axis] - line.low()) / line.span());
  }
  return {at, point.normal, {grid.x.cell_at(at.x), grid.y.cell_at(at.y)}};
}

}  // namespace

SurfaceProfiles::SurfaceProfiles(const Setup& setup, Simulation& simulation)
    : simulation_(&simulation), rule_(WindowRule::of(setup)), end_(Itinerary(setup).end) {
  for (const Event& event : setup.events) {
    if (setup_after(event) != nullptr) changes_.push_back(event.time);
  }
}

void SurfaceProfiles::follow(const StepReport& report) {
  if (is_due(report)) sample();
}

void SurfaceProfiles::follow_events() {
  if (simulation_->setup() != setup_) sample();
}

bool SurfaceProfiles::is_due(const StepReport& report) const {
  if (!sites_) return true;
  const auto change = std::ranges::upper_bound(changes_, last_time_);
  if (change != changes_.end() && *change <= report.time) return true;
  if (bodies_.empty()) return false;

  const std::int64_t steps = report.step - last_step_;
  const std::int64_t affordable = cells_per_point * std::ssize(*sites_) / grid_.extent().count();
  const std::int64_t stride = std::max(usual_stride, affordable);
  if (report.time + 2 * report.dt < rule_.planned_begin)
    return steps >= strides_before_window * stride;
  const double waited = (report.time - last_time_) / (end_ - rule_.planned_begin);
  return steps >= stride || last_time_ < rule_.planned_begin || waited * fewest_samples >= 1 ||
         (waited * samples_wanted >= 1 && steps >= affordable);
}

void SurfaceProfiles::trace_walls() {
  const double time = simulation_->report().time;
  bodies_ = simulation_->bodies();
  grid_ = simulation_->setup()->flow.grid;
  records_.follow(bodies_, {.statistics = {0, rule_, Sampling::instants}});
  const Solids solids(bodies_, grid_);
  std::vector<WallSite> sites;
  for (int body = 0; body < std::ssize(bodies_); ++body) {
    std::vector<SurfaceRow> rows;
    for (std::int64_t number = 0; const auto& loop : wetted_surface(bodies_, body, grid_, solids)) {
      for (const SurfacePoint& point : loop) {
        rows.push_back({number, point});
        sites.push_back(site_of(point, grid_));
      }
      ++number;
    }
    Record& record = records_[body];
    if (!std::ranges::equal(rows, record.rows, {}, &SurfaceRow::point, &SurfaceRow::point)) {
      record.statistics = {signals_per_point * rows.size(), rule_, Sampling::instants};
      record.rows = std::move(rows);
      record.pass(time);
    } else if (record.setup != setup_) {
      record.pass(time);  // it was away
    }
  }
  sites_ = std::make_shared<const std::vector<WallSite>>(std::move(sites));
}

void SurfaceProfiles::sample() {
  const StepReport& report = simulation_->report();
  if (!sites_ || simulation_->bodies() != bodies_ || simulation_->setup()->flow.grid != grid_) {
    trace_walls();
  }
  setup_ = simulation_->setup();
  auto sample = simulation_->sample_walls(sites_).begin();
  for (std::size_t body = 0; body < bodies_.size(); ++body) {
    Record& record = records_[body];
    values_.clear();
    for (const SurfaceRow& row : record.rows) {
      values_.push_back(sample->pressure);
      values_.push_back(dot(sample->friction, row.point.tangent));
      ++sample;
    }
    record.statistics.add(report.time, values_);
    record.setup = setup_;
  }
  last_step_ = report.step;
  last_time_ = report.time;
}

void SurfaceProfiles::write(const std::filesystem::path& folder, bool steady) {
  sample();
  if (steady) records_.settle(last_time_);
  records_.for_each(last_time_, [&](const std::string& name, const Record& record) {
    std::vector<SurfaceRow> rows = record.rows;
    for (std::size_t signal = 0; SurfaceRow& row : rows) {
      row.pressure = record.statistics.of(signal++).mean;
      row.shear = record.statistics.of(signal++).mean;
    }
    write_surface(folder / layout::surface(name), rows, *record.setup);
  });
}

}  // namespace eddyline
