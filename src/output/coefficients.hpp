// The dimensionless numbers that a set-up's reference values define.
#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>
#include <string_view>

#include "flow/step_report.hpp"
#include "grid/degree.hpp"
#include "setup/setup.hpp"

namespace eddyline {

/// Factors that turn a load into its coefficient.
struct CoefficientFactors {
  double force = 0;    ///< 2/(ρU²A)
  double moment = 0;   ///< 2/(ρU²AL)
  Point stream{1, 0};  ///< The direction of the drag.

  /// As drag and lift, which is a quarter turn counter-clockwise from the drag.
  [[nodiscard]] Point resolved(Point load) const {
    return {dot(stream, load), cross(stream, load)};
  }
};

/// It is exact along the axes.
inline Point stream_direction(const Reference& reference) {
  const auto clean = [](double value) { return std::abs(value) < 1e-15 ? 0 : value; };
  return {clean(std::cos(reference.angle * degree)), clean(std::sin(reference.angle * degree))};
}

/// L for unit span, or πL²/4 for a body of revolution.
inline double reference_area(const Setup& setup) {
  const double length = setup.reference.length;
  return setup.flow.grid.axisymmetric ? std::numbers::pi * length * length / 4 : length;
}

/// None without a reference velocity.
inline std::optional<CoefficientFactors> coefficient_factors(const Setup& setup) {
  if (!setup.reference.velocity) return std::nullopt;
  const double speed = *setup.reference.velocity;
  const double force = 2 / (setup.flow.fluid.density * speed * speed * reference_area(setup));
  return CoefficientFactors{force, force / setup.reference.length,
                            stream_direction(setup.reference)};
}

inline constexpr std::array<std::string_view, 10> load_columns{
    "fx", "fy", "moment", "cd", "cl", "cm", "x", "y", "angle", "power"};

/// In that order. Coefficients are not numbers without a reference velocity.
inline std::array<double, load_columns.size()> load_values(const BodyLoad& load,
                                                           const Setup& setup) {
  constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
  const auto factors = coefficient_factors(setup).value_or(CoefficientFactors{unknown, unknown});
  const Point coefficients = factors.resolved(load.force) * factors.force;
  const auto [x, y, angle] = load.displacement;
  return {load.force.x,
          load.force.y,
          load.moment,
          coefficients.x,
          coefficients.y,
          load.moment * factors.moment,
          x,
          y,
          angle / degree,
          load.power};
}

/// UL/ν, or none without a reference velocity.
inline std::optional<double> reynolds_number(const Setup& setup) {
  if (!setup.reference.velocity) return std::nullopt;
  return *setup.reference.velocity * setup.reference.length / setup.flow.fluid.viscosity;
}

}  // namespace eddyline
