// Scenes and drawings give angles in degrees, and the code works in radians.
#pragma once

#include <numbers>

namespace eddyline {

/// In radians.
inline constexpr double degree = std::numbers::pi / 180;

}  // namespace eddyline
