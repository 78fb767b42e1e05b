// `reference`: the scales of the Reynolds number and the coefficients, and their defaults.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "scene/sections.hpp"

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

/// At a fraction of the way along the boundary; 0 where it is undefined between the grid's faces.
double speed_on(const Boundary& boundary, const Grid& grid, double fraction) {
  const Axis normal = normal_of(boundary.side);
  Point at;
  at[normal] = inward_of(boundary.side) > 0 ? grid[normal].low() : grid[normal].high();
  at[other(normal)] = std::lerp(boundary.from, boundary.to, fraction);
  const double speed =
      std::hypot(boundary.velocity.x(at.x, at.y, 0), boundary.velocity.y(at.x, at.y, 0));
  return std::isfinite(speed) ? speed : 0;
}

/// By two-point Gauss quadrature on each interval, which is exact for a parabola.
double mean_speed(const Boundary& boundary, const Grid& grid) {
  const double offset = 0.5 / std::sqrt(3.0);
  double sum = 0;
  for (int n = 0; n < intervals; ++n) {
    sum += speed_on(boundary, grid, (n + 0.5 - offset) / intervals) +
           speed_on(boundary, grid, (n + 0.5 + offset) / intervals);
  }
  return sum / (2 * intervals);
}

double top_speed(const Boundary& boundary, const Grid& grid) {
  if (boundary.velocity.x.constant() && boundary.velocity.y.constant()) {
    return speed_on(boundary, grid, 0);
  }
  double top = 0;
  for (int n = 0; n <= intervals; ++n) {
    top = std::max(top, speed_on(boundary, grid, static_cast<double>(n) / intervals));
  }
  return top;
}

std::optional<double> default_velocity(const FlowSetup& flow) {
  double inflow_length = 0;
  double inflow_integral = 0;
  double fastest_wall = 0;
  bool walls_vary = false;
  for (const Boundary& boundary : flow.boundaries) {
    if (boundary.type == BoundaryType::inflow) {
      if (boundary.velocity_varies_in_time()) return std::nullopt;
      inflow_length += boundary.to - boundary.from;
      inflow_integral += (boundary.to - boundary.from) * mean_speed(boundary, flow.grid);
    } else if (boundary.type == BoundaryType::wall) {
      walls_vary = walls_vary || boundary.velocity_varies_in_time();
      fastest_wall = std::max(fastest_wall, top_speed(boundary, flow.grid));
    }
  }
  if (inflow_integral > 0) return tidied(inflow_integral / inflow_length);
  if (fastest_wall > 0 && !walls_vary) return tidied(fastest_wall);
  return std::nullopt;
}

}  // namespace

Reference default_reference(const FlowSetup& flow, std::optional<double> body_length,
                            const std::optional<Reference>& before) {
  const std::optional<double> velocity = default_velocity(flow);
  if (!before) return {tidied(flow.bodies.empty() ? flow.grid.y.span() : *body_length), velocity};
  return {before->length, velocity ? velocity : before->velocity};
}

void read_reference(const Value& value, Setup& setup) {
  Reference& defaults = value.reading().defaults;
  const bool at_start = value.reading().earlier == nullptr;
  defaults = default_reference(setup.flow, value.reading().body_length,
                               at_start ? std::nullopt : std::optional(defaults));
  const Section keys(value, {"length", "velocity", "pressure"});
  const auto length = keys.find("length");
  const auto velocity = keys.find("velocity");
  setup.reference.length = length ? length->positive() : defaults.length;
  setup.reference.velocity = velocity ? velocity->positive() : defaults.velocity;
  if (const auto pressure = keys.find("pressure")) setup.reference.pressure = pressure->number();
  if (!std::isnormal(setup.reference.length)) {
    value.fail("needs a 'length', since the first body's height is lost in rounding");
  }
}

}  // namespace eddyline
