// Regions of fluid are found among the bodies at rest. In a pocket that a moving body closes, the
// pressure has no solution as soon as the volume changes.
#pragma once

#include <optional>
#include <string>

#include "flow/flow_setup.hpp"
#include "geometry/moving.hpp"

namespace eddyline {

/// What to tell of a failed pressure solve or a blow-up, if a body of this flow can close a pocket.
inline std::optional<std::string> pocket_advice(const FlowSetup& setup) {
  if (wall_motion_of(setup.bodies) != WallMotion::roaming) return std::nullopt;
  return "A moving body has probably shut in fluid, which cannot be squeezed. Fill any hollow in "
         "it, and keep it two cells clear of the sides, of other bodies and of its own copies.";
}

}  // namespace eddyline
