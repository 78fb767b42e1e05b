// The dimensionless numbers that a set-up's reference values define.
#pragma once

#include <optional>

#include "simulation/setup.hpp"

namespace eddyline {

/// Factors that turn a load per unit span into its coefficient.
struct CoefficientFactors {
  double force = 0;   ///< 2/(ρU²L)
  double moment = 0;  ///< 2/(ρU²L²)
};

/// None without a reference velocity.
inline std::optional<CoefficientFactors> coefficient_factors(const Setup& setup) {
  if (!setup.reference.velocity) return std::nullopt;
  const double speed = *setup.reference.velocity;
  const double force = 2 / (setup.flow.fluid.density * speed * speed * setup.reference.length);
  return CoefficientFactors{force, force / setup.reference.length};
}

/// UL/ν, or none without a reference velocity.
inline std::optional<double> reynolds_number(const Setup& setup) {
  if (!setup.reference.velocity) return std::nullopt;
  return *setup.reference.velocity * setup.reference.length / setup.flow.fluid.viscosity;
}

}  // namespace eddyline
