#include "run/recorders/surface_profiles.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "geometry/moving/placement.hpp"
#include "geometry/periodic.hpp"
#include "geometry/solid/outlines.hpp"
#include "output/layout.hpp"
#include "setup/derived/setup_sequence.hpp"

namespace eddyline {
namespace {

/// In steps. A wake behind a body 20 cells across is sampled seven times in a period. It is prime,
/// so that it does not keep time with the frames.
constexpr std::int64_t usual_stride = 23;
/// A young window is sampled more often: after this share of its age if that is fairly cheap,
constexpr double fine_share = 1.0 / 64;
constexpr std::int64_t most_haste = 8;
/// and after this share in any case. Nothing goes by the run's end, which may be put off.
constexpr double coarse_share = 1.0 / 4;
/// Before the window, samples serve only a run that is interrupted.
constexpr std::int64_t strides_before_window = 4;
/// The stride grows until the steps between two samples have this many cells for each point.
constexpr std::int64_t cells_per_point = 5'000;

/// A point of a body as drawn, where the body has gone.
SurfacePoint carried(SurfacePoint point, const Body& body, const Coordinates& by,
                     const Grid& grid) {
  if (wall_motion_of(body) != WallMotion::moving) return point;
  Point arm = point.at - body.pivot;
  for (const Axis axis : {Axis::x, Axis::y}) {
    if (grid[axis].periodic()) arm[axis] = std::remainder(arm[axis], grid[axis].span());
  }
  const Point direction{std::cos(by[turning]), std::sin(by[turning])};
  point.at = body.pivot + Point{by[0], by[1]} + turned(arm, direction);
  point.normal = turned(point.normal, direction);
  point.tangent = turned(point.tangent, direction);
  return point;
}

WallSite site_of(const SurfacePoint& point, int body, const Grid& grid) {
  const Point at = brought_inside(point.at, grid);
  return {at, point.normal, {grid.x.cell_at(at.x), grid.y.cell_at(at.y)}, body};
}

/// Whether they have the same points, however they move.
bool same_walls(const std::vector<Body>& one, const std::vector<Body>& other) {
  return std::ranges::equal(one, other, [](const Body& a, const Body& b) {
    return std::tie(a.name, a.shape, a.angle, a.pivot, a.inverted) ==
               std::tie(b.name, b.shape, b.angle, b.pivot, b.inverted) &&
           wall_motion_of(a) == wall_motion_of(b);
  });
}

}  // namespace

SurfaceProfiles::SurfaceProfiles(const Setup& setup, Simulation& simulation)
    : first_setup_(&setup), simulation_(&simulation), rule_(WindowRule::of(setup)) {
  SetupChange last{.time = -HUGE_VAL, .setup = &setup};
  for (const Event& event : setup.events) {
    const Setup* next = setup_after(event);
    if (next == nullptr) continue;
    const FlowSetup& before = last.setup->flow;
    const bool keeps_walls =
        next->flow.grid == before.grid && same_walls(next->flow.bodies, before.bodies);
    last = changes_.emplace_back(
        SetupChange{event.time, keeps_walls ? event.time - last.time : HUGE_VAL, next});
  }
}

void SurfaceProfiles::record(Simulation& simulation, std::span<const DueOutput> /*due*/) {
  if (is_due(simulation.report())) sample();
}

void SurfaceProfiles::follow_events(Simulation& simulation) {
  const StepReport& report = simulation.report();
  shear_step_ = -1;
  if (is_at_jump(report)) sample();
  while (changes_played_ < changes_.size() && changes_[changes_played_].time <= report.time)
    ++changes_played_;
}

/// A change is sampled on both sides, so that its jump is not spread over the steps between two
/// samples. Changes that come more often than samples are a control that varies, and are not.
bool SurfaceProfiles::is_at_jump(const StepReport& report) const {
  for (const SetupChange& change : std::span(changes_).subspan(changes_played_)) {
    if (change.time > report.time) break;
    if (change.since_last >= usual_stride * report.dt) return true;
  }
  return false;
}

bool SurfaceProfiles::is_due(const StepReport& report) const {
  if (!setup_ || is_at_jump(report)) return true;
  if (records_.present() == 0) return false;

  const std::int64_t steps = report.step - last_step_;
  const std::int64_t stride = std::max(usual_stride, affordable_stride_);
  const double begin = rule_.given ? rule_.planned_begin : 0;
  if (report.time + 2 * report.dt < begin) return steps >= strides_before_window * stride;
  // A window that is yet to be found is about as long as the run so far.
  const double waited = (report.time - last_time_) / (report.time - begin);
  return steps >= stride || last_time_ < begin || waited >= coarse_share ||
         (waited >= fine_share && steps * most_haste >= affordable_stride_);
}

/// The pressure, the shear stress, and with a wall law y⁺.
std::size_t SurfaceProfiles::signals_per_point() const {
  return first_setup_->flow.is_turbulent() ? 3 : 2;
}

RunningStatistics SurfaceProfiles::blank(std::size_t points) const {
  const std::size_t signals = signals_per_point() * points;
  return {signals, rule_.for_profile(signals * first_setup_->flow.bodies.size()),
          Sampling::instants};
}

void SurfaceProfiles::trace_walls() {
  const double time = simulation_->report().time;
  bodies_ = simulation_->bodies();
  grid_ = simulation_->setup()->flow.grid;
  records_.follow(bodies_, [&] { return Record{.statistics = blank(0)}; });
  const Solids solids(bodies_, grid_);
  std::int64_t points = 0;
  for (int body = 0; body < std::ssize(bodies_); ++body) {
    std::vector<SurfaceRow> rows;
    for (std::int64_t number = 0; const auto& loop : wetted_surface(bodies_, body, grid_, solids)) {
      for (const SurfacePoint& point : loop) rows.push_back({number, point});
      points += std::ssize(loop);
      ++number;
    }
    Record& record = records_[body];
    if (!std::ranges::equal(rows, record.rows, {}, &SurfaceRow::point, &SurfaceRow::point)) {
      record.statistics = blank(rows.size());
      record.rows = std::move(rows);
      record.pass(time);
    } else if (record.setup != setup_) {
      record.pass(time);  // it was away
    }
  }
  affordable_stride_ = cells_per_point * points / grid_.extent().count();
}

void SurfaceProfiles::place_sites() {
  std::vector<WallSite> sites;
  tangents_.clear();
  for (std::size_t body = 0; body < bodies_.size(); ++body) {
    for (const SurfaceRow& row : records_[body].rows) {
      const SurfacePoint point =
          carried(row.point, bodies_[body], simulation_->report().bodies[body].displacement, grid_);
      sites.push_back(site_of(point, static_cast<int>(body), grid_));
      tangents_.push_back(point.tangent);
    }
  }
  sites_ = std::make_shared<const std::vector<WallSite>>(std::move(sites));
}

void SurfaceProfiles::read_walls() {
  if (!sites_ || !same_walls(simulation_->bodies(), bodies_) ||
      simulation_->setup()->flow.grid != grid_) {
    trace_walls();
    sites_.reset();
  }
  if (!sites_ || wall_motion_of(bodies_) == WallMotion::moving) place_sites();

  auto sample = simulation_->sample_walls(sites_).begin();
  auto tangent = tangents_.begin();
  values_.clear();
  shear_.assign(bodies_.size(), {});
  for (std::size_t body = 0; body < bodies_.size(); ++body) {
    WallShear& shear = shear_[body];
    double wetted = 0;
    for (const SurfaceRow& row : records_[body].rows) {
      const auto [pressure, friction, y_plus] = *sample++;
      values_.push_back(pressure);
      const double stress = std::abs(values_.emplace_back(dot(friction, *tangent++)));
      if (first_setup_->flow.is_turbulent()) values_.push_back(y_plus);
      if (std::isnan(stress)) continue;
      const double area = area_of(row.point, grid_);
      wetted += area;
      shear.mean += stress * area;
      shear.highest = std::max(shear.highest, stress);
      shear.force = shear.force + friction * area;
      shear.y_plus += y_plus * area;
    }
    shear.mean /= wetted;
    shear.y_plus /= wetted;
  }
  shear_step_ = simulation_->report().step;
}

std::span<const WallShear> SurfaceProfiles::shear() {
  if (!has_shear()) read_walls();
  return shear_;
}

void SurfaceProfiles::sample() {
  const StepReport& report = simulation_->report();
  read_walls();
  setup_ = simulation_->setup();
  std::span<const double> rest = values_;
  for (std::size_t body = 0; body < bodies_.size(); ++body) {
    Record& record = records_[body];
    record.statistics.add(report.time, rest.first(record.statistics.signals()));
    rest = rest.subspan(record.statistics.signals());
    record.setup = setup_;
  }
  last_step_ = report.step;
  last_time_ = report.time;
}

/// As the number of events that had acted when it came into force.
void SurfaceProfiles::archive_setup(const Archive& to, std::shared_ptr<const Setup>& setup) const {
  const std::vector<Event>& events = first_setup_->events;
  const auto played_for = [&](const Setup* one) -> std::size_t {
    const auto event = std::ranges::find(events, one, setup_after);
    return one == nullptr || event == events.end() ? 0 : event - events.begin() + 1;
  };
  std::size_t played = played_for(setup.get());
  to("setup", played);
  if (!to.restoring()) return;
  to.require(played <= events.size(), "setup");
  // They are told apart by address, so each may exist only once.
  if (played == played_for(simulation_->setup().get())) {
    setup = simulation_->setup();
  } else if (played == 0) {
    setup = {std::shared_ptr<const Setup>(), first_setup_};
  } else {
    setup = setup_in_force(*first_setup_, played);
  }
}

void SurfaceProfiles::archive(const Archive& to) {
  const auto latest = std::ranges::find(changes_, simulation_->setup().get(), &SetupChange::setup);
  if (to.restoring() && latest != changes_.end()) changes_played_ = latest - changes_.begin() + 1;
  archive_setup(to, setup_);
  to("affordable_stride", affordable_stride_);
  to("last_step", last_step_);
  to("last_time", last_time_);
  records_.archive(
      to.at("bodies"), {.statistics = blank(0)}, [&](const Archive& own, Record& record) {
        archive_setup(own, record.setup);
        own.table("points", record.rows, [](SurfaceRow& row) {
          auto& [at, normal, s, tangent, length] = row.point;
          return std::tie(row.loop, s, length, at.x, at.y, normal.x, normal.y, tangent.x,
                          tangent.y);
        });
        if (own.restoring()) record.statistics = blank(record.rows.size());
        record.statistics.archive(own);
        own.require(record.statistics.signals() == signals_per_point() * record.rows.size(),
                    "points");
      });
}

void SurfaceProfiles::conclude(const RunFolder& folder, const Conclusion& conclusion) {
  sample();
  if (conclusion.steady) records_.settle(last_time_);
  records_.for_each(last_time_, [&](const std::string& name, const Record& record) {
    std::vector<SurfaceRow> rows = record.rows;
    for (std::size_t signal = 0; SurfaceRow& row : rows) {
      row.pressure = record.statistics.mean_of(signal++, conclusion.found);
      row.shear = record.statistics.mean_of(signal++, conclusion.found);
      if (first_setup_->flow.is_turbulent())
        row.y_plus = record.statistics.mean_of(signal++, conclusion.found);
    }
    write_surface(folder.path / layout::surface(name), rows, *record.setup);
  });
}

}  // namespace eddyline
