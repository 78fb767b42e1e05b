#include "setup/derived/result_units.hpp"

#include <fmt/format.h>

#include <array>
#include <cstddef>

namespace eddyline {
namespace {

struct SiUnit {
  std::string_view measure;
  std::string_view plane;
  std::string_view revolved = plane;
};

/// In the order of UnitKind.
constexpr auto si_units = std::to_array<SiUnit>({
    {"", ""},
    {"time", "s"},
    {"frequency", "Hz"},
    {"length", "m"},
    {"speed", "m/s"},
    {"vorticity", "1/s"},
    {"pressure", "Pa"},
    {"density", "kg/m³"},
    {"viscosity", "m²/s"},
    {"temperature", "°C"},
    {"area", "m²", "m³"},
    {"flow_rate", "m²/s", "m³/s"},
    {"force", "N/m", "N"},
    {"moment", "N·m/m", "N·m"},
    {"power", "W/m", "W"},
    {"kinetic_energy", "m⁴/s²", "m⁵/s²"},
    {"enstrophy", "m²/s²", "m³/s²"},
});

}  // namespace

std::string_view ResultUnits::of(UnitKind measure) const {
  const SiUnit& unit = si_units.at(static_cast<std::size_t>(measure));
  if (!is_in_si) return "";
  return axisymmetric ? unit.revolved : unit.plane;
}

std::string ResultUnits::label(std::string_view name, UnitKind measure) const {
  return of(measure).empty() ? std::string(name) : fmt::format("{} ({})", name, of(measure));
}

std::string ResultUnits::after(std::string_view number, UnitKind measure) const {
  return of(measure).empty() ? std::string(number) : fmt::format("{} {}", number, of(measure));
}

std::vector<std::pair<std::string_view, std::string_view>> ResultUnits::all() const {
  std::vector<std::pair<std::string_view, std::string_view>> units;
  for (std::size_t n = 1; n < si_units.size(); ++n)
    units.emplace_back(si_units.at(n).measure, of(static_cast<UnitKind>(n)));
  return units;
}

}  // namespace eddyline
