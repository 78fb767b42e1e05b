#include "flow/bodies/surface_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "flow/boundary/face_average.hpp"
#include "geometry/moving/placement.hpp"

namespace eddyline {
namespace {

[[noreturn]] void refuse_surface(const Body& body, std::string_view fault, double time) {
  const std::string key = fmt::format("bodies.{}.surface", body.name);
  throw SetupError(
      key, fmt::format("{} {}{}", key, fault, time > 0 ? fmt::format(" (at t = {:g})", time) : ""));
}

}  // namespace

SurfaceValues::SurfaceValues(const FlowSetup& setup, const BoundaryLayout& sides,
                             const MovingBodies* moving)
    : setup_(&setup),
      sides_(&sides),
      moving_(moving),
      still_(bodies_up_to(WallMotion::sliding, setup.bodies), setup.grid),
      flow_rates_(setup.bodies.size()) {
  for (int number = 0; number < std::ssize(setup.bodies); ++number) {
    if (!setup.bodies[number].surface.empty()) add(number);
  }
  for (int panel = 0; panel < std::ssize(panels_); ++panel) {
    if (!panels_[panel].is_idle) busy_.push_back(panel);
  }
  velocities_.fill(Velocities(panels_.size()));
  if (!any_moves_) lay_out(0);
}

void SurfaceValues::add(int number) {
  const Body& body = setup_->bodies[number];
  const bool moves = wall_motion_of(body) != WallMotion::at_rest;
  const Grid grid = moves ? grid_around(body, setup_->grid) : setup_->grid;
  const std::vector<WallPanel> own =
      moves ? wall_panels(body, grid, Solids({body}, grid)) : wall_panels(body, grid, still_);
  const auto first = static_cast<int>(panels_.size());
  for (const WallPanel& panel : own) panels_.push_back({panel, number, true});
  any_moves_ = any_moves_ || moves;
  for (const SurfaceMode& given : body.surface) {
    Mode& mode = modes_.emplace_back(Mode{&given, number, first, std::vector<double>(own.size())});
    const bool varies = given.shape.depends_on(Variable::t);
    shapes_vary_ = shapes_vary_ || varies;
    average(mode, 0);
    for (int panel = first; const double mean : mode.means)
      panels_[panel++].is_idle &= mean == 0 && !varies;
  }
}

void SurfaceValues::average(Mode& mode, double time) const {
  for (int number = mode.first_panel; double& mean : mode.means) {
    const SurfacePanel& panel = panels_[number++];
    mean = mean_over_interval([&](double share) {
      const Point at = panel.at(share);
      return mode.given->shape(at.x, at.y, time);
    });
    if (!std::isfinite(mean)) {
      refuse_surface(setup_->bodies[mode.body],
                     fmt::format("is not a finite number at x = {:g}, y = {:g}", panel.middle.x,
                                 panel.middle.y),
                     time);
    }
  }
}

void SurfaceValues::stand(double time) {
  times_.fill(time);
  std::vector<double> now;
  now.reserve(modes_.size());
  for (const Mode& mode : modes_) now.push_back(mode.given->amplitude(0, 0, time));
  amplitudes_.fill(now);
}

void SurfaceValues::plan(const Times& times) {
  times_ = times;
  for (std::size_t n = 0; n < modes_.size(); ++n) {
    const Expression& amplitude = modes_[n].given->amplitude;
    const double held = amplitudes_.back()[n];
    const double change = amplitude(0, 0, times.front()) - held;
    amplitudes_.front()[n] = held;
    for (std::size_t moment = 1; moment < times.size(); ++moment) {
      const double lag = (times.back() - times.at(moment)) / (times.back() - times.front());
      amplitudes_.at(moment)[n] = amplitude(0, 0, times.at(moment)) - lag * change;
    }
  }
}

bool SurfaceValues::update() {
  if (!any_moves_ && !shapes_vary_ && amplitudes_ == updated_for_) return false;
  updated_for_.front().clear();  // in case this throws
  std::ranges::fill(flow_rates_, 0);
  for (int moment = 0; moment < MovingBodies::moment_count; ++moment) {
    Velocities& now = velocities_.at(moment % 2);
    evaluate(moment, now);
    if (any_moves_) lay_out(moment);
    gather(moment, now, moment > 0 ? velocities_.at(1 - moment % 2) : now);
    if (!sides_->closed_regions.empty()) balance(moment);
    if (moment % stage_count != 0) continue;
    for (const SurfaceEntry& entry : entries_.at(moment)) {
      if (entry.place.part == SurfacePart::cell) flow_rates_[entry.place.body] += entry.value / 2;
    }
  }
  updated_for_ = amplitudes_;
  return true;
}

void SurfaceValues::evaluate(int moment, Velocities& velocities) {
  for (const int panel : busy_) velocities[panel] = {};
  for (std::size_t n = 0; Mode& mode : modes_) {
    const double amplitude = amplitudes_.at(moment)[n++];
    if (!std::isfinite(amplitude))
      refuse_surface(setup_->bodies[mode.body], "is not a finite number", times_.at(moment));
    if (mode.given->shape.depends_on(Variable::t)) average(mode, times_.at(moment));
    const auto part = mode.given->is_normal ? &PanelVelocity::normal : &PanelVelocity::tangential;
    for (auto panel = std::ranges::lower_bound(busy_, mode.first_panel);
         panel != busy_.end() && *panel - mode.first_panel < std::ssize(mode.means); ++panel)
      velocities[*panel].*part += amplitude * mode.means[*panel - mode.first_panel];
  }
}

void SurfaceValues::lay_out(int moment) {
  std::vector<SurfacePanel> placed = panels_;
  for (SurfacePanel& panel : placed) {
    const int mover = any_moves_ ? moving_->movers().mover_of_body()[panel.body] : -1;
    if (mover < 0) continue;
    const RigidMotion& motion = moving_->motions()[moment * moving_->movers().count() + mover];
    const Transform move{moving_->movers().list()[mover].pivot, motion.pivot, motion.direction};
    for (Point* point : {&panel.from, &panel.middle, &panel.to}) *point = move(*point);
    panel.normal = turned(panel.normal, motion.direction);
  }
  MoversView walls{still_.view()};
  if (any_moves_) {
    const int count = moving_->movers().count();
    walls = moving_->movers().view(moving_->motions().subspan(moment * count, count));
  }
  layout_ = {placed, setup_->grid, walls};

  const auto& closed = sides_->closed_regions;
  regions_.clear();
  for (const SurfaceLayout::Target& target : layout_.targets) {
    const auto holds = [&](const std::vector<Box>& boxes) {
      return std::ranges::any_of(boxes, [&](Box box) { return box.contains(target.at); });
    };
    const auto region =
        target.part == SurfacePart::cell ? std::ranges::find_if(closed, holds) : closed.end();
    regions_.push_back(region == closed.end() ? -1 : static_cast<int>(region - closed.begin()));
  }
}

void SurfaceValues::gather(int moment, const Velocities& now, const Velocities& before) {
  Entries& entries = entries_.at(moment);
  entries.resize(layout_.targets.size());
  const bool is_as_before = moment > 0 && !any_moves_ && sides_->closed_regions.empty();
  for (std::size_t n = 0; n < entries.size(); ++n) {
    const SurfaceLayout::Target& target = layout_.targets[n];
    const auto value_for = [&](const Velocities& velocities) {
      double value = 0;
      for (int weight = target.first; weight < target.end; ++weight) {
        const auto [panel, normal, tangential] = layout_.weights[weight];
        value += normal * velocities[panel].normal + tangential * velocities[panel].tangential;
      }
      return value;
    };
    entries[n] = {static_cast<const SurfacePlace&>(target), value_for(now),
                  is_as_before ? entries_.at(moment - 1)[n].value : value_for(before)};
  }
}

/// Flows that cancel in the scene miss by a little on the grid.
void SurfaceValues::balance(int moment) {
  constexpr double grid_error = 0.02;
  Entries& entries = entries_.at(moment);
  std::vector<double> net(sides_->closed_regions.size());
  std::vector<double> gross(net.size());
  for (std::size_t n = 0; n < entries.size(); ++n) {
    if (regions_[n] < 0) continue;
    net[regions_[n]] += entries[n].value;
    gross[regions_[n]] += std::abs(entries[n].value);
  }
  for (std::size_t n = 0; n < entries.size(); ++n) {
    if (regions_[n] < 0 || entries[n].value == 0) continue;
    const double excess = net[regions_[n]] / gross[regions_[n]];
    if (std::abs(excess) > grid_error) {
      refuse_surface(
          setup_->bodies[entries[n].place.body],
          fmt::format("{} fluid that has nowhere to {}: no outflow or pressure boundary "
                      "can be reached from it. Add one, or make blowing and suction cancel",
                      excess > 0 ? "blows" : "sucks", excess > 0 ? "go" : "come from"),
          times_.at(moment));
    }
    entries[n].value -= excess * std::abs(entries[n].value);
  }
}

}  // namespace eddyline
