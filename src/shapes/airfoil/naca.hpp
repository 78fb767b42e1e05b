// NACA 4- and 5-digit airfoils from their digits.
#pragma once

#include <cstdint>
#include <string_view>

#include "geometry/body.hpp"

namespace eddyline {

enum class TrailingEdge : std::uint8_t { blunt, sharp };

/// Counter-clockwise, with the leading edge at (0, 0) and a chord of 1. Throws ShapeError.
Loop naca_outline(std::string_view digits, TrailingEdge edge = TrailingEdge::blunt);

}  // namespace eddyline
