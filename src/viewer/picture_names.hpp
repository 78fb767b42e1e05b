// What the window calls fields and colour maps, in the order of their enumerations.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "simulation/picture_setup.hpp"

namespace eddyline {

inline constexpr auto quantity_names = std::to_array<std::string_view>(
    {"Vorticity", "Speed", "Pressure", "Velocity u", "Velocity v", "Dye", "Stream ψ", "None"});

inline constexpr auto colormap_names =
    std::to_array<std::string_view>({"Auto", "Nightfall", "Daybreak", "Ember", "Ocean", "Gray"});

/// In a light window the automatic map is light too, where there is such a map for the field.
inline Colormap themed_colormap(Colormap colormap, Quantity quantity, bool light_theme) {
  const bool lightens =
      light_theme && colormap == Colormap::automatic && quantity != Quantity::speed;
  return lightens ? Colormap::daybreak : colormap;
}

template <class Enumeration>
Enumeration next_of(Enumeration value, std::size_t count) {
  return static_cast<Enumeration>((static_cast<std::size_t>(value) + 1) % count);
}

}  // namespace eddyline
