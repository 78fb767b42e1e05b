// What the readers of `fluid` and of `heat` share.
#pragma once

#include <optional>

#include "scene/read/units/substances.hpp"
#include "scene/read/value.hpp"

namespace eddyline {

/// A fluid that is only a name has none.
Section fluid_keys(const Value& fluid);

struct NamedState {
  NamedFluid fluid;
  FluidProperties properties;  ///< At its temperature.
};

/// If the fluid has a name.
std::optional<NamedState> named_state(const Value& fluid);

/// "is 120 °C, outside the range for water: 0 to 99.9 °C", if it is.
std::optional<std::string> outside_range(const NamedFluid& fluid, double temperature);

}  // namespace eddyline
