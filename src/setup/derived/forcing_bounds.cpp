#include "setup/derived/forcing_bounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <iterator>
#include <numbers>
#include <numeric>
#include <utility>

#include "expression/interval.hpp"
#include "expression/rate.hpp"
#include "geometry/moving/placement.hpp"
#include "geometry/periodic.hpp"
#include "geometry/solid/outlines.hpp"
#include "setup/derived/boundary_pieces.hpp"
#include "setup/derived/sample_points.hpp"

namespace eddyline {
namespace {

// What falls between the samples shows in the flow's own speed one step later.
constexpr int samples_along_side = 31;
constexpr int samples_across_domain = 7;

}  // namespace

ForcingBounds::ForcingBounds(const FlowSetup& setup)
    : setup_(&setup),
      surroundings_(setup),
      smallest_width_{setup.grid.x.smallest_width(), setup.grid.y.smallest_width()} {
  for (int number = 0; number < std::ssize(setup.boundaries); ++number) {
    const Boundary& boundary = setup.boundaries[number];
    const auto add_on_side = [&](Kind kind, Axis axis, const Expression& expression) {
      const bool is_outlet = surroundings_.outlet_of(number) >= 0;
      add({kind, axis, &expression, fmt::format("boundaries.{}", name_of(boundary.side)),
           points_on(setup.grid, boundary, expression, samples_along_side),
           is_outlet ? std::optional(surroundings_.middle_of(number)) : std::nullopt});
    };
    if (is_open(boundary.type)) add_on_side(Kind::pressure, Axis::x, boundary.pressure);
    if (!is_no_slip(boundary.type)) continue;
    for (const Axis axis : {Axis::x, Axis::y})
      add_on_side(Kind::velocity, axis, boundary.velocity[axis]);
  }
  for (const Axis axis : {Axis::x, Axis::y}) {
    const Expression& expression = setup.forcing.acceleration[axis];
    add({Kind::acceleration, axis, &expression, axis == Axis::x ? "forcing.x" : "forcing.y",
         points_on(setup.grid, axis, setup.grid.cells(), expression, samples_across_domain)});
  }
  for (const Scalar& scalar : setup.scalars) add_scalar(scalar);
  for (const Body& body : setup.bodies) {
    add_paths(body);
    add_surface(body);
  }
  follow_controls();
}

void ForcingBounds::follow_controls() {
  for (auto* sources : {&constant_, &varying_}) {
    for (Source& source : *sources) source.recent.clear();
  }
  steady_ = {};
  const Point gravity = surroundings_.gravity(0);
  for (const Source& source : constant_) include(source, 0, gravity, steady_);
}

/// A scalar's given values set no limit on a step, but it must follow them.
void ForcingBounds::add_scalar(const Scalar& scalar) {
  const Grid& grid = setup_->grid;
  const auto follow = [&](const Expression& expression, std::string_view key,
                          std::vector<Point> points) {
    if (!expression.depends_on(Variable::t)) return;
    add({Kind::scalar, Axis::x, &expression, fmt::format("scalars.{}.{}", scalar.name, key),
         std::move(points)});
  };
  follow(scalar.source, "source",
         points_on(grid, Axis::x, grid.cells(), scalar.source, samples_across_domain));
  for (const Boundary& boundary : setup_->boundaries) {
    for (const auto& [name, condition] : scalar.boundaries) {
      if (name != boundary.name && name != name_of(boundary.side)) continue;
      follow(condition.given, "boundaries",
             points_on(grid, boundary, condition.given, samples_along_side));
    }
  }
  for (const Body& body : setup_->bodies) {
    const auto condition = scalar.bodies.find(body.name);
    if (condition == scalar.bodies.end()) continue;
    const Bounds bounds = tight_bounds_of(body);
    follow(condition->second.given, "bodies", {bounds.low, bounds.high});
  }
}

void ForcingBounds::add_paths(const Body& body) {
  for (std::size_t n = 0; n < body.movement.paths.size(); ++n) {
    const std::optional<Expression>& path = body.movement.paths.at(n);
    if (!path) continue;
    // A turn moves walls along both axes, so it goes by the one with the narrower cells.
    const bool along_y = n == turning ? smallest_width_.y < smallest_width_.x : n == 1;
    add({Kind::path,
         along_y ? Axis::y : Axis::x,
         &*path,
         fmt::format("bodies.{}.motion.{}", body.name, coordinate_names.at(n)),
         {body.pivot},
         std::nullopt,
         n == turning ? reach_of(body) * std::numbers::pi / 180 : 1});
  }
}

void ForcingBounds::add_surface(const Body& body) {
  if (body.surface.empty()) return;
  const Axis narrower = smallest_width_.y < smallest_width_.x ? Axis::y : Axis::x;
  const Bounds near = grown(setup_->grid.bounds(), setup_->grid.smallest_width() / 100);
  std::vector<Point> outline;
  for (const Loop& loop : loops_of(body, smallest_width_[narrower])) {
    std::ranges::copy_if(loop, std::back_inserter(outline), [&](Point at) {
      return wall_motion_of(body) == WallMotion::moving ||
             squared_distance(near, brought_inside(at, setup_->grid)) == 0;
    });
  }
  for (const SurfaceMode& mode : body.surface) {
    Source source{Kind::velocity,
                  narrower,
                  &mode.amplitude,
                  fmt::format("bodies.{}.surface", body.name),
                  {body.pivot}};
    if (mode.shape.depends_on(Variable::t)) {
      source.amplitude = std::exchange(source.expression, &mode.shape);
      source.points.clear();
      for (std::size_t n = 0; n < outline.size(); n += 1 + outline.size() / samples_along_side)
        source.points.push_back(outline[n]);
    } else {
      source.arm = 0;
      for (const Point at : outline) {
        const double value = std::abs(mode.shape(at.x, at.y, 0));
        if (std::isfinite(value)) source.arm = std::max(source.arm, value);
      }
    }
    add(std::move(source));
  }
}

void ForcingBounds::add(Source source) {
  (source.expression->depends_on(Variable::t) ? varying_ : constant_).push_back(std::move(source));
}

double ForcingBounds::value(const Source& source, Point point, double time) {
  if (source.kind == Kind::path) {
    const double speed = source.arm * rate_of(*source.expression, time);
    if (std::isfinite(speed)) return speed;
    throw SetupError(source.key,
                     fmt::format("{} has no finite rate at t = {:g}", source.key, time));
  }
  const double result = source.arm * (*source.expression)(point.x, point.y, time) *
                        (source.amplitude != nullptr ? (*source.amplitude)(0, 0, time) : 1);
  if (!std::isfinite(result)) {
    throw SetupError(source.key,
                     fmt::format("{} is not a finite number at x = {:g}, y = {:g}, t = {:g}",
                                 source.key, point.x, point.y, time));
  }
  return result;
}

std::vector<double> ForcingBounds::values(const Source& source, double time) {
  constexpr std::size_t most_recent = 8;
  if (!source.expression->depends_on(Variable::t) && !source.recent.empty())
    return source.recent.back().values;
  const auto known = std::ranges::find(source.recent, time, &Samples::time);
  if (known != source.recent.end()) return known->values;
  Samples samples{time, {}};
  samples.values.reserve(source.points.size());
  for (const Point point : source.points) samples.values.push_back(value(source, point, time));
  if (source.recent.size() == most_recent) source.recent.pop_front();
  return source.recent.emplace_back(std::move(samples)).values;
}

void ForcingBounds::include(const Source& source, double time, Point gravity,
                            Extremes& extremes) const {
  ForcingLevel& level = extremes.level;
  for (std::size_t n = 0; const double given : values(source, time)) {
    const Point point = source.points[n++];
    switch (source.kind) {
      case Kind::scalar:
        break;
      case Kind::path:
      case Kind::velocity:
        level.speed = std::max(level.speed, std::abs(given));
        level.cfl_rate = std::max(level.cfl_rate, std::abs(given) / smallest_width_[source.axis]);
        break;
      case Kind::pressure: {
        const double head =
            given / setup_->fluid.density - dot(gravity, source.outlet.value_or(point));
        extremes.lowest_head = std::min(extremes.lowest_head, head);
        extremes.highest_head = std::max(extremes.highest_head, head);
        break;
      }
      case Kind::acceleration:
        level.acceleration = std::max(level.acceleration, std::abs(given - gravity[source.axis]));
        break;
    }
  }
}

ForcingLevel ForcingBounds::at(double time, double other_head) const {
  const Point gravity = surroundings_.gravity(time);
  Extremes extremes = steady_;
  if (setup_->forcing.varies_in_time()) {
    extremes = {};
    for (const Source& source : constant_) include(source, time, gravity, extremes);
  }
  for (const Source& source : varying_) include(source, time, gravity, extremes);
  const double drop = std::max(extremes.highest_head - extremes.lowest_head, 0.0) + other_head;
  const Point size = setup_->grid.bounds().size();
  extremes.level.acceleration += drop / std::min(size.x, size.y);
  return extremes.level;
}

double ForcingBounds::steepest_start() const {
  const Point gravity = surroundings_.gravity(0);
  std::vector<std::pair<Point, double>> ends;
  double steepest = 0;
  for (int number = 0; number < std::ssize(setup_->boundaries); ++number) {
    const Boundary& boundary = setup_->boundaries[number];
    const std::vector<BoundaryPiece> pieces = pieces_of(boundary, setup_->grid);
    if (!is_open(boundary.type) || pieces.empty()) continue;
    for (const BoundaryPiece& piece : {pieces.front(), pieces.back()}) {
      const Point at = point_on(boundary.side, setup_->grid, std::midpoint(piece.from, piece.to));
      const Point level =
          surroundings_.outlet_of(number) >= 0 ? surroundings_.middle_of(number) : at;
      const double head =
          boundary.pressure(at.x, at.y, 0) / setup_->fluid.density - dot(gravity, level);
      for (const auto& [place, other] : ends) {
        const double way = std::max(length(at - place), setup_->grid.smallest_width());
        steepest = std::max(steepest, std::abs(head - other) / way);
      }
      ends.emplace_back(at, head);
    }
  }
  return steepest;
}

/// Interval arithmetic clears long spans at once, and closes in on a short pulse.
bool ForcingBounds::stays(const Source& source, Point point, double time, double allowed) const {
  constexpr int most_spans = 2048;
  const double now = value(source, point, time);
  const auto is_near = [&](double later) { return std::abs(later - now) <= allowed; };
  std::deque<Interval> spans{{time, std::max(time, setup_->time.end)}};
  for (int tried = 0; !spans.empty() && tried < most_spans; ++tried) {
    const Interval span = spans.front();
    spans.pop_front();
    const double middle = std::midpoint(span.low, span.high);
    if (!is_near(value(source, point, middle)) || !is_near(value(source, point, span.high)))
      return false;
    const Interval values =
        source.kind == Kind::path || source.arm != 1 || source.amplitude != nullptr
            ? Interval{}
            : interval_of(*source.expression, {point.x, point.x}, {point.y, point.y}, span);
    if (is_near(values.low) && is_near(values.high)) continue;
    spans.insert(spans.end(), {{span.low, middle}, {middle, span.high}});
  }
  return true;
}

bool ForcingBounds::has_settled(double time, double tolerance) const {
  constexpr int looks = 97;
  return std::ranges::all_of(varying_, [&](const Source& source) {
    double swing = 0;
    for (const Point point : source.points) {
      const double now = value(source, point, time);
      if (source.kind == Kind::velocity || source.kind == Kind::path)
        swing = std::max(swing, std::abs(now));
      for (int look = 0; look < looks; ++look)
        swing = std::max(swing, std::abs(value(source, point, time * look / looks) - now));
    }
    return std::ranges::all_of(
        source.points, [&](Point point) { return stays(source, point, time, tolerance * swing); });
  });
}

bool ForcingBounds::is_smooth(double time, double dt, std::span<const Swing> swings) const {
  constexpr double allowed_bend = 0.0025;  // a sine then gets about thirty steps in a period
  constexpr double within = 0.4142;        // no simple fraction, so that no period hides from it
  constexpr double rounding = 1e-12;
  return std::ranges::all_of(varying_, [&](const Source& source) {
    auto [lowest, highest] = swings[&source - varying_.data()];
    double bend = 0;
    const std::vector<double> starts = values(source, time);
    const std::vector<double> ends = values(source, time + dt);
    for (std::size_t n = 0; const double inside : values(source, time + within * dt)) {
      const double start = starts[n];
      const double end = ends[n++];
      lowest = std::min({lowest, start, end});
      highest = std::max({highest, start, end});
      bend = std::max(
          bend, std::abs(inside - std::lerp(start, end, within)) - rounding * std::abs(inside));
    }
    return bend <= allowed_bend * (highest - lowest);
  });
}

std::vector<Swing> ForcingBounds::inherited(const ForcingBounds& before,
                                            std::span<const Swing> swings) const {
  std::vector<Swing> kept;
  for (const Source& source : varying_) {
    const auto alike = [&](const Source& old) {
      return old.key == source.key && old.kind == source.kind && old.axis == source.axis &&
             *old.expression == *source.expression;
    };
    // Two stretches of a side may have one expression, so the very same points come first.
    auto old = std::ranges::find_if(before.varying_, [&](const Source& one) {
      return alike(one) && one.points == source.points;
    });
    if (old == before.varying_.end()) old = std::ranges::find_if(before.varying_, alike);
    kept.push_back(old == before.varying_.end() ? Swing{} : swings[old - before.varying_.begin()]);
  }
  return kept;
}

void ForcingBounds::widen(std::span<Swing> swings, double time) const {
  for (std::size_t n = 0; const Source& source : varying_) {
    Swing& swing = swings[n++];
    for (const double now : values(source, time))
      swing = {std::min(swing.lowest, now), std::max(swing.highest, now)};
  }
}

}  // namespace eddyline
