#include "flow/transfer/disturbance.hpp"

#include <algorithm>
#include <cmath>

#include "flow/scalars/scalar_layout.hpp"
#include "flow/transfer/symmetry.hpp"
#include "geometry/bounds.hpp"
#include "setup/derived/forcing_bounds.hpp"
#include "setup/derived/sample_points.hpp"
#include "storage/archive.hpp"

namespace eddyline {
namespace {

// Below these nothing is unstable. Opposed jets and bodies on springs come nearest to the first, a
// plane channel to the second, and a layer between free surfaces with given fluxes to the third.
constexpr double least_reynolds = 15;
constexpr double least_channel_reynolds = 3000;
constexpr double least_rayleigh = 100;

// Shares of the flow's speed. A gust is local, and a wake takes many periods to grow from it. Noise
// is everywhere.
constexpr double gust_share = 0.1;
constexpr double noise_share = 3e-3;
/// A flow that is slower than this will most likely have to forget its gust, so that fades fast.
constexpr double brisk_reynolds = 100;

/// As in a channel, and about as beside a cylinder.
constexpr double peak_over_stream = 1.5;

/// What stands in the flow or blows into it.
struct Obstacle {
  Bounds all;
  Bounds largest;
};

Bounds clipped(Bounds bounds, const Grid& grid) {
  for (const Axis axis : {Axis::x, Axis::y}) {
    if (grid[axis].periodic()) continue;
    for (Point* end : {&bounds.low, &bounds.high})
      (*end)[axis] = std::clamp((*end)[axis], grid[axis].low(), grid[axis].high());
  }
  return bounds;
}

/// The bodies, or with none a square in front of each slot.
std::optional<Obstacle> obstacle_of(const FlowSetup& setup) {
  std::vector<Bounds> parts;
  for (const Body& body : setup.bodies) {
    const Bounds bounds = clipped(tight_bounds_of(body), setup.grid);
    if (bounds.size().x > 0 && bounds.size().y > 0) parts.push_back(bounds);
  }
  for (const Zone& zone : setup.zones) {
    // One that spans the domain has no wake.
    const Bounds bounds = clipped(tight_bounds_of(zone.region), setup.grid);
    const Point spare = setup.grid.bounds().size() - bounds.size();
    if (std::min({bounds.size().x, bounds.size().y, spare.x, spare.y}) >
        setup.grid.smallest_width())
      parts.push_back(bounds);
  }
  const bool has_bodies = !parts.empty();
  for (const Boundary& boundary : setup.boundaries) {
    const Axis normal = normal_of(boundary.side);
    const double width = boundary.to - boundary.from;
    const bool lets_in =
        boundary.type == BoundaryType::inflow || boundary.type == BoundaryType::pressure;
    if (has_bodies || !lets_in || width >= setup.grid[other(normal)].span()) continue;
    Point center = point_on(boundary.side, setup.grid, boundary.from + width / 2);
    center[normal] += inward_of(boundary.side) * width;
    parts.push_back(clipped(around(center, {width / 2, width / 2}), setup.grid));
  }
  if (parts.empty()) return std::nullopt;
  // Of equals, the first: rounding must not choose.
  Obstacle obstacle{parts.front(), parts.front()};
  for (const Bounds part : parts) {
    obstacle.all = hull(obstacle.all, part);
    if (length(part.size()) > length(obstacle.largest.size()) * (1 + 1e-9)) obstacle.largest = part;
  }
  return obstacle;
}

/// That of the initial state, the boundaries and the bodies, at t = 0.
double starting_speed(const FlowSetup& setup) {
  double speed = ForcingBounds(setup).at(0).speed;
  for (const Point at : lattice_over(setup.grid.bounds(), 17))
    speed = std::max(speed, length(initial_velocity_at(setup, at)));
  return speed;
}

/// About by how much the fluid below can be lighter than that above, in the scalar's units.
double top_heaviness(const FlowSetup& setup, const Scalar& scalar, double size) {
  const double late = 0.9 * setup.time.end;
  std::vector<std::pair<Point, double>> values;
  double supply = 0;
  for (const Point at : lattice_over(setup.grid.bounds(), 17)) {
    values.emplace_back(at, initial_value_at(setup, scalar, at));
    supply = std::max(supply, std::abs(scalar.source(at.x, at.y, late)) * size);
  }
  for (const Boundary& boundary : setup.boundaries) {
    const ScalarCondition condition = condition_on(scalar, boundary);
    const double upward = inward_of(boundary.side) * scalar.buoyancy[normal_of(boundary.side)];
    for (const Point at : points_on(setup.grid, boundary, condition.given, 7)) {
      const double given = condition.given(at.x, at.y, late);
      if (condition.fixed) values.emplace_back(at, given);
      if (!condition.fixed && given * upward >= 0) supply = std::max(supply, std::abs(given));
    }
  }
  for (const Body& body : setup.bodies) {
    const auto found = scalar.bodies.find(body.name);
    if (found == scalar.bodies.end()) continue;
    const double given = found->second.given(body.pivot.x, body.pivot.y, late);
    if (found->second.fixed) values.emplace_back(body.pivot, given);
    if (!found->second.fixed) supply = std::max(supply, std::abs(given));
  }
  // What carries that supply away is conduction, or else convection.
  double most = std::min(10 * std::cbrt(square(supply) / (length(scalar.buoyancy) * size)),
                         supply * size / scalar.diffusivity);
  for (const auto& [here, own] : values) {
    for (const auto& [there, another] : values) {
      if (dot(scalar.buoyancy, there - here) > 0) most = std::max(most, own - another);
    }
  }
  return most;
}

/// The fastest swirl that the scene gives, late in the run.
double swirling_speed(const FlowSetup& setup) {
  if (!has_swirl(setup.scalars)) return 0;
  double speed = 0;
  const auto take = [&](const Expression& swirl, Point at) {
    const double value = std::abs(swirl(at.x, at.y, 0.9 * setup.time.end));
    if (std::isfinite(value)) speed = std::max(speed, value);
  };
  for (const Point at : lattice_over(setup.grid.bounds(), 17)) take(setup.initial.swirl, at);
  for (const Boundary& boundary : setup.boundaries) {
    for (const Point at : points_on(setup.grid, boundary, boundary.swirl, 7))
      take(boundary.swirl, at);
  }
  for (const Body& body : setup.bodies)
    take(body.swirl, clipped(tight_bounds_of(body), setup.grid).high);
  return speed;
}

/// 0 unless some scalar or the centrifugal force may overturn the fluid.
double convective_speed(const FlowSetup& setup, double size) {
  const double viscosity = setup.fluid.viscosity;
  const double swirl = swirling_speed(setup);
  double speed = swirl * size > least_reynolds * viscosity ? swirl : 0;
  for (const Scalar& scalar : setup.scalars) {
    if (scalar.buoyancy == Point{}) continue;
    const double acceleration = length(scalar.buoyancy) * top_heaviness(setup, scalar, size);
    if (acceleration * size * square(size) <= least_rayleigh * viscosity * scalar.diffusivity)
      continue;
    speed = std::max(speed, std::min(std::sqrt(acceleration * size),
                                     acceleration * square(size) / (50 * viscosity)));
  }
  return speed;
}

/// Whether value(share of the way across) bends both ways, as Rayleigh's criterion asks.
template <class Value>
bool has_inflection(const Value& value) {
  constexpr int intervals = 256;
  double most = 0;
  double least = 0;
  double size = 0;
  for (int n = 1; n + 1 < intervals; ++n) {
    const auto at = [&](int offset) { return value((n + offset + 0.5) / intervals); };
    const double bend = at(-1) - 2 * at(0) + at(1);
    most = std::max(most, bend);
    least = std::min(least, bend);
    size = std::max(size, std::abs(at(0)));
  }
  return std::min(most, -least) > 1e-6 * size;
}

/// Whether a flow along `axis` with no obstacle has a shear layer away from the walls.
bool has_free_shear(const FlowSetup& setup, Axis axis) {
  const Grid& grid = setup.grid;
  const auto bends = [&](const Expression& expression, double place, double time) {
    return has_inflection([&](double share) {
      Point at{place, place};
      at[other(axis)] = std::lerp(grid[other(axis)].low(), grid[other(axis)].high(), share);
      return expression(at.x, at.y, time);
    });
  };
  const double late = 0.9 * setup.time.end;
  const double middle = grid.bounds().center()[axis];
  int drivers = 0;
  for (const Boundary& boundary : setup.boundaries) {
    if (boundary.velocity == PerAxis<Expression>{} || grid[axis].periodic()) continue;
    if (++drivers > 1) return true;
    if (normal_of(boundary.side) == axis &&
        bends(boundary.velocity[axis], point_on(boundary.side, grid, 0)[axis], late)) {
      return true;
    }
  }
  return bends(setup.forcing.acceleration[axis], middle, late) ||
         (grid[axis].periodic() && bends(setup.initial.velocity[axis], middle, 0));
}

/// The axes, and the direction of an oblique inflow.
std::vector<Point> directions_of(const FlowSetup& setup) {
  std::vector<Point> directions{{1, 0}, {0, 1}};
  for (const Boundary& boundary : setup.boundaries) {
    const Point velocity{boundary.velocity.x.constant().value_or(0),
                         boundary.velocity.y.constant().value_or(0)};
    if (velocity.x != 0 && velocity.y != 0 && directions.size() == 2)
      directions.push_back(velocity * (1 / length(velocity)));
  }
  return directions;
}

std::optional<Disturbance> gust_at(const Obstacle& obstacle, const FlowSetup& setup, double forced,
                                   bool at_start) {
  const Point size = obstacle.largest.size();
  for (const Point along : directions_of(setup)) {
    const Mirror mirror{obstacle.all.center(), along};
    const double width = std::hypot(size.x * along.y, size.y * along.x);

    const double convective = convective_speed(setup, width);
    const SymmetryScales scales{std::max(forced, convective), width};
    const double reynolds = scales.speed * width / setup.fluid.viscosity;
    if ((reynolds < least_reynolds && convective == 0) || !is_symmetric(setup, mirror, scales) ||
        (at_start && !starts_symmetric(setup, mirror, scales))) {
      continue;
    }
    const double brisk =
        std::min(std::pow(forced * width / setup.fluid.viscosity / brisk_reynolds, 3), 1.0);
    const double share = std::max(gust_share * brisk, convective > 0 ? noise_share : 0);
    // Towards the middle of the domain, so that a scene's mirror image gets the mirrored gust.
    const double off_center = dot(setup.grid.bounds().center() - mirror.through, mirror.across());
    const double sense = off_center < -1e-9 * width ? -1 : 1;
    const double radius = std::hypot(size.x * along.x, size.y * along.y) / 2 + width;
    return Disturbance{.gust = Gust{obstacle.largest.center(),
                                    mirror.across() * (sense * share * scales.speed), radius},
                       .share = share};
  }
  return std::nullopt;
}

std::optional<Disturbance> noise_for(const FlowSetup& setup, double forced, bool at_start) {
  const Bounds domain = setup.grid.bounds();
  const double size = std::min(domain.size().x, domain.size().y);

  const double convective = convective_speed(setup, size);
  const SymmetryScales scales{std::max(forced, convective), size};
  const double reynolds = forced * size / setup.fluid.viscosity;
  const bool is_driven = ForcingBounds(setup).at(0.9 * setup.time.end) != ForcingLevel{};
  for (const Axis axis : {Axis::x, Axis::y}) {
    const Mirror mirror{domain.center(), axis == Axis::x ? Point{1, 0} : Point{0, 1}};
    const bool is_parallel =
        is_uniform_along(setup, axis) && (!at_start || starts_uniform_along(setup, axis));
    const double least_between_walls = has_walls(setup) ? least_channel_reynolds : HUGE_VAL;
    const double least = has_free_shear(setup, axis) ? least_reynolds : least_between_walls;
    // A flow that merely runs down from a pattern of the scene's own is left as it is given.
    if (convective == 0 && (reynolds < least || !(is_parallel || is_driven))) continue;
    const bool has_ripple =
        at_start && setup.grid[other(axis)].periodic() && !starts_uniform_along(setup, other(axis));
    // Fluid that lies in layers about an axis has no mirror to show it.
    const bool may_be_layered = setup.grid.axisymmetric && convective > 0;
    if (is_parallel || may_be_layered ||
        (!has_ripple && is_symmetric(setup, mirror, scales) &&
         (!at_start || starts_symmetric(setup, mirror, scales)))) {
      return Disturbance{.noise = Noise{noise_share * scales.speed, 0.7 * size},
                         .share = noise_share};
    }
  }
  return std::nullopt;
}

/// `forced` is the flow's speed, but for what buoyancy adds.
std::optional<Disturbance> disturbance_for(const FlowSetup& setup, double forced, bool at_start) {
  const std::optional<Obstacle> obstacle = obstacle_of(setup);
  // No gust can cross an axis of revolution.
  return obstacle && !setup.grid.axisymmetric ? gust_at(*obstacle, setup, forced, at_start)
                                              : noise_for(setup, forced, at_start);
}

}  // namespace

Disturbance Disturbance::at_most(double most_share) const {
  const double factor = std::min(most_share / share, 1.0);
  Disturbance weaker = *this;
  weaker.share *= factor;
  if (weaker.noise) weaker.noise->amplitude *= factor;
  if (weaker.gust) weaker.gust->velocity = weaker.gust->velocity * factor;
  return weaker;
}

Disturbance initial_disturbance(const FlowSetup& setup) {
  if (setup.initial.noise) return {.noise = setup.initial.noise};
  return disturbance_for(setup, starting_speed(setup), true).value_or(Disturbance{});
}

std::optional<Disturbance> disturbance_of_symmetry(const FlowSetup& setup, double max_speed) {
  return disturbance_for(setup, max_speed / peak_over_stream, false);
}

LateDisturbance::LateDisturbance(const FlowSetup& setup) {
  const ForcingBounds drive(setup);
  const bool has_mounts = std::ranges::any_of(
      setup.bodies, [](const Body& body) { return body.movement.is_mounted(); });
  const bool may_gather_speed =
      drive.varies_in_time() || drive.at(0).acceleration > 0 || has_mounts;
  if (setup.initial.noise || !may_gather_speed || initial_disturbance(setup).share > 0) return;
  const std::optional<Obstacle> obstacle = obstacle_of(setup);
  // A shear layer is far thinner than the domain.
  const Point size = obstacle ? obstacle->largest.size() : setup.grid.bounds().size() * 0.1;
  size_ = std::min(size.x, size.y);
}

std::optional<Disturbance> LateDisturbance::take(const FlowSetup& setup, const StepReport& report) {
  constexpr double sizes_to_travel = 3;
  if (size_ == 0) return std::nullopt;
  travelled_ += report.max_speed * report.dt;
  const double speed = report.max_speed / peak_over_stream;
  if (travelled_ < sizes_to_travel * size_ || speed < next_speed_) return std::nullopt;
  const std::optional<Disturbance> disturbance = disturbance_for(setup, speed, true);
  next_speed_ = 2 * speed;
  // A flow that is still gathering speed may have to be disturbed again, when it can be unstable.
  if (disturbance && disturbance->share >= (disturbance->gust ? gust_share : noise_share))
    size_ = 0;
  return disturbance;
}

void LateDisturbance::archive(const Archive& to) {
  to("numbers", size_, travelled_, next_speed_);
}

}  // namespace eddyline
