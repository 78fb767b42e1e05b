// `reference`: the scales of the Reynolds number and the coefficients, and their defaults.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "grid/degree.hpp"
#include "scene/read/sections.hpp"
#include "setup/derived/boundary_pieces.hpp"
#include "setup/derived/surroundings.hpp"

namespace eddyline {
namespace {

/// The defaults do not depend on the grid, so that a finer one has the same Reynolds number.
constexpr int intervals = 1024;

/// Drops the rounding of a sum, so that the default is 0.1 and not 0.09999999999999998.
double tidied(double value) {
  const std::string digits = fmt::format("{:.12g}", value);
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

Point place_on(const Boundary& boundary, const Grid& grid, double fraction) {
  return point_on(boundary.side, grid, std::lerp(boundary.from, boundary.to, fraction));
}

/// At a fraction of the way along the boundary; 0 where it is undefined between the grid's faces.
Point velocity_on(const Boundary& boundary, const Grid& grid, double fraction, double time) {
  const Point at = place_on(boundary, grid, fraction);
  const Point velocity{boundary.velocity.x(at.x, at.y, time),
                       boundary.velocity.y(at.x, at.y, time)};
  return std::isfinite(length(velocity)) ? velocity : Point{};
}

double speed_on(const Boundary& boundary, const Grid& grid, double fraction) {
  return length(velocity_on(boundary, grid, fraction, 0));
}

double depth_on(const Boundary& boundary, const Grid& grid, double fraction) {
  return grid.depth(place_on(boundary, grid, fraction).y);
}

/// Over its area, by two-point Gauss quadrature on each interval, which is exact for a cubic.
double mean_speed(const Boundary& boundary, const Grid& grid) {
  if (boundary.velocity.x.constant() && boundary.velocity.y.constant())
    return speed_on(boundary, grid, 0);
  const double offset = 0.5 / std::sqrt(3.0);
  double sum = 0;
  for (int n = 0; n < intervals; ++n) {
    const auto at = [&](double fraction) {
      return speed_on(boundary, grid, fraction) * depth_on(boundary, grid, fraction);
    };
    sum += at((n + 0.5 - offset) / intervals) + at((n + 0.5 + offset) / intervals);
  }
  return sum / (2 * intervals * depth_on(boundary, grid, 0.5));
}

double top_speed(const Boundary& boundary, const Grid& grid) {
  if (boundary.velocity.x.constant() && boundary.velocity.y.constant() &&
      boundary.swirl.constant()) {
    return std::hypot(speed_on(boundary, grid, 0), *boundary.swirl.constant());
  }
  double top = 0;
  for (int n = 0; n <= intervals; ++n) {
    const double fraction = static_cast<double>(n) / intervals;
    const Point at = place_on(boundary, grid, fraction);
    const double swirl = boundary.swirl(at.x, at.y, 0);
    const double speed = speed_on(boundary, grid, fraction);
    top = std::max(top, std::isfinite(swirl) ? std::hypot(speed, swirl) : speed);
  }
  return top;
}

std::optional<double> default_velocity(const FlowSetup& flow) {
  double inflow_area = 0;
  double inflow_integral = 0;
  double fastest_wall = 0;
  bool walls_vary = false;
  for (const Boundary& boundary : flow.boundaries) {
    if (boundary.type == BoundaryType::inflow) {
      if (boundary.velocity_varies_in_time()) return std::nullopt;
      const double area = (boundary.to - boundary.from) * depth_on(boundary, flow.grid, 0.5);
      inflow_area += area;
      if (area > 0) inflow_integral += area * mean_speed(boundary, flow.grid);
    } else if (boundary.type == BoundaryType::wall) {
      walls_vary = walls_vary || boundary.velocity_varies_in_time() ||
                   boundary.swirl.depends_on(Variable::t);
      fastest_wall = std::max(fastest_wall, top_speed(boundary, flow.grid));
    }
  }
  if (inflow_integral > 0) return tidied(inflow_integral / inflow_area);
  if (fastest_wall > 0 && !walls_vary) return tidied(fastest_wall);
  return std::nullopt;
}

/// In degrees: that of the inflows if they all keep to one direction, and otherwise 0.
double default_angle(const FlowSetup& flow) {
  if (flow.grid.axisymmetric) return 0;
  constexpr int looks = 23;  // a prime, to meet no period's zeros
  std::optional<Point> first;
  for (const Boundary& boundary : flow.boundaries) {
    for (int n = 0; n < looks * looks && boundary.type == BoundaryType::inflow; ++n) {
      const int moment = n / looks;
      if (moment > 0 && !boundary.velocity_varies_in_time()) break;
      const Point velocity = velocity_on(boundary, flow.grid, (n % looks + 0.5) / looks,
                                         flow.time.end * (moment + 0.5) / looks);
      if (length(velocity) == 0) continue;
      if (!first) first = velocity;
      if (std::abs(cross(*first, velocity)) >= 1e-9 * dot(*first, velocity)) return 0;
    }
  }
  return first ? tidied(std::atan2(first->y + 0.0, first->x) / degree) : 0;
}

/// About an axis it is a diameter.
double default_length(const FlowSetup& flow, std::optional<double> body_length) {
  if (!flow.grid.axisymmetric) return flow.bodies.empty() ? flow.grid.y.span() : *body_length;
  const double radius = flow.grid.y.high();
  if (flow.bodies.empty()) return 2 * radius;
  const double reach = tight_bounds_of(flow.bodies.front()).high.y;
  return 2 * (reach > 0 ? std::min(reach, radius) : radius);
}

}  // namespace

Reference default_reference(const FlowSetup& flow, std::optional<double> body_length,
                            const std::optional<Reference>& before) {
  const std::optional<double> velocity = default_velocity(flow);
  if (!before) return {tidied(default_length(flow, body_length)), velocity};
  return {before->length, velocity ? velocity : before->velocity};
}

void read_reference(const Value& value, Setup& setup) {
  Reference& defaults = value.reading().defaults;
  const bool at_start = value.reading().earlier == nullptr;
  defaults = default_reference(setup.flow, value.reading().body_length,
                               at_start ? std::nullopt : std::optional(defaults));
  read_reference_keys(value, setup);
}

void read_reference_keys(const Value& value, Setup& setup) {
  const Reference& defaults = value.reading().defaults;
  const Section keys(value, {"length", "velocity", "pressure", "angle", "viscosity"});
  if (const auto viscosity = keys.find("viscosity"))
    value.reading().reference_viscosity = {viscosity->positive(), viscosity->node().location};
  const auto length = keys.find("length");
  const auto velocity = keys.find("velocity");
  setup.reference.length = length ? length->positive() : defaults.length;
  setup.reference.velocity = velocity ? velocity->positive() : defaults.velocity;
  const auto pressure = keys.find("pressure");
  const auto angle = keys.find("angle");
  setup.reference.pressure = pressure ? pressure->number() : Surroundings(setup.flow).level(0);
  setup.reference.angle = angle ? angle->number() : default_angle(setup.flow);
  if (!std::isnormal(setup.reference.length)) {
    value.fail("needs a 'length', since the first body's height is lost in rounding");
  }
}

}  // namespace eddyline
