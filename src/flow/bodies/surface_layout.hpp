// Which faces and cells feel each panel of a wall that has a velocity of its own.
//
// A face near the wall gets the mean velocity of a cell's length of the wall, around the point that
// is nearest to it. A cell gets the flow through the part of the wall that lies in it, so the flow
// rate is exact on any grid.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/moving/movers_view.hpp"
#include "geometry/solid/outlines.hpp"

namespace eddyline {

enum class SurfacePart : std::uint8_t { none, x_face, y_face, cell };

struct SurfacePlace {
  SurfacePart part = SurfacePart::none;
  int body = 0;
  Index at;
};

struct SurfacePanel : WallPanel {
  int body = 0;
  bool is_idle = false;  ///< Whether its velocity is 0 at all times.
};

struct SurfaceLayout {
  struct Target : SurfacePlace {
    int first = 0;  ///< This and the next count among the weights.
    int end = 0;
  };

  /// Of a panel's velocity along the normal, and along the wall.
  struct Weight {
    int panel = 0;
    double normal = 0;
    double tangential = 0;
  };

  SurfaceLayout() = default;
  /// The panels and the walls are where their bodies stand.
  SurfaceLayout(std::span<const SurfacePanel> panels, const Grid& grid, const MoversView& walls);

  std::vector<Target> targets;  ///< Periodic images too, but none that only idle panels touch.
  std::vector<Weight> weights;
};

}  // namespace eddyline
