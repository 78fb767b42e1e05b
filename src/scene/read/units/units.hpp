// Numbers with units, such as "54 km/h". They become SI, with temperatures in °C and angles in
// degrees.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "expression/formula.hpp"

namespace eddyline {

/// The powers of metre, kilogram, second, kelvin and degree of angle.
using Dimension = std::array<int, 5>;

struct Measure {
  double value = 0;  ///< In SI, rounded so that equal amounts in different units are equal.
  Dimension dimension{};
  double number = 0;  ///< As written, and so is the unit.
  std::string unit;
  bool is_spaced = false;  ///< Whether a space stands between the two.
};

/// None unless the whole text is a number and a known unit.
std::optional<Measure> measure_in(std::string_view text);

/// The dimension of a unit that is known, or of "" for a plain number.
Dimension dimension_of(std::string_view unit);

/// For a text that is a number and some word that is neither a unit nor known to expressions: what
/// is wrong, and what is near.
std::optional<std::string> advice_on_unit(std::string_view text, const Parameters& parameters);

}  // namespace eddyline
