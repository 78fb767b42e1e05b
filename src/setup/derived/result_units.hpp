// The units of a run's results. Only a scene in SI has any.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace eddyline {

/// What a number measures.
enum class UnitKind : std::uint8_t {
  none,
  time,
  frequency,
  length,
  speed,
  vorticity,
  pressure,
  density,
  viscosity,
  temperature,
  area,  ///< In the plane. This and the rest are for unit span, or else for a whole revolution.
  flow_rate,
  force,
  moment,
  power,
  kinetic_energy,
  enstrophy,
};

struct ResultUnits {
  bool is_in_si = false;
  bool axisymmetric = false;

  /// "Pa", or nothing.
  [[nodiscard]] std::string_view of(UnitKind measure) const;
  /// "pressure (Pa)", or just the name.
  [[nodiscard]] std::string label(std::string_view name, UnitKind measure) const;
  /// "12 Pa", or just the number.
  [[nodiscard]] std::string after(std::string_view number, UnitKind measure) const;
  /// The name of each measure, and its unit.
  [[nodiscard]] std::vector<std::pair<std::string_view, std::string_view>> all() const;
};

}  // namespace eddyline
