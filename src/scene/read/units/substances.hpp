// The properties of named fluids and solids, in SI.
#pragma once

#include <span>
#include <string_view>

#include "scene/read/value.hpp"

namespace eddyline {

struct ThermalProperties {
  double density = 0;
  double conductivity = 0;
  double heat_capacity = 0;
};

/// A fluid at one temperature, and at 1 atm.
struct FluidProperties {
  double temperature = 0;  ///< In °C.
  double density = 0;
  double dynamic_viscosity = 0;
  double conductivity = 0;
  double heat_capacity = 0;
  double expansion = 0;
};

struct NamedFluid {
  std::string_view name;
  /// By rising temperature. The first and the last bound its range.
  std::span<const FluidProperties> table;
  double usual_temperature = 20;
  /// The viscosity over that of the table, as an expression of shear_rate; empty if it is 1.
  std::string_view thinning;

  [[nodiscard]] ValueRange range() const {
    return {table.front().temperature, table.back().temperature};
  }
  /// The temperature must be within the range.
  [[nodiscard]] FluidProperties at(double temperature) const;
};

// Both fail unless the value is one of the names.
NamedFluid fluid_named(const Value& name);
ThermalProperties solid_named(const Value& name);

}  // namespace eddyline
