// What the window calls fields and colour maps, in the order of their enumerations.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "simulation/picture_setup.hpp"

namespace eddyline {

inline constexpr auto quantity_names = std::to_array<std::string_view>(
    {"Vorticity", "Speed", "Pressure", "Velocity u", "Velocity v", "Dye"});

inline constexpr auto colormap_names =
    std::to_array<std::string_view>({"Auto", "Nightfall", "Daybreak", "Ember", "Ocean", "Gray"});

template <class Enumeration>
Enumeration next_of(Enumeration value, std::size_t count) {
  return static_cast<Enumeration>((static_cast<std::size_t>(value) + 1) % count);
}

}  // namespace eddyline
