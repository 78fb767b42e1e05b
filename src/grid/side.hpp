// The four sides of the domain.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "compute/box.hpp"

namespace eddyline {

enum class Side : std::uint8_t { left, right, bottom, top };

inline constexpr std::array<Side, 4> all_sides{Side::left, Side::right, Side::bottom, Side::top};

constexpr std::string_view name_of(Side side) {
  constexpr std::array<std::string_view, 4> names{"left", "right", "bottom", "top"};
  return names[static_cast<int>(side)];
}

/// The axis that crosses a side.
EDDY_KERNEL constexpr Axis normal_of(Side side) {
  return side == Side::left || side == Side::right ? Axis::x : Axis::y;
}

/// +1 where that axis points into the domain, and -1 where it points out.
EDDY_KERNEL constexpr int inward_of(Side side) {
  return side == Side::left || side == Side::bottom ? 1 : -1;
}

}  // namespace eddyline
