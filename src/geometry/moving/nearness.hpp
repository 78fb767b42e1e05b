// How near the bodies that move through the grid are to other walls.
#pragma once

#include <cstdint>
#include <span>

#include "geometry/moving/movers.hpp"

namespace eddyline {

/// Each includes those before it.
enum class Nearness : std::uint8_t {
  apart,
  touching,   ///< One is so near to another solid or a side that there may be a film or a joint.
  enclosing,  ///< They may shut fluid in.
};

/// `motions` has one for each mover. It notes in each whether that mover is clear.
Nearness survey_nearness(const Movers& movers, std::span<RigidMotion> motions);

}  // namespace eddyline
