// Which part of the plane a picture shows, and in how many pixels.
#pragma once

#include "grid/grid.hpp"
#include "simulation/setup.hpp"

namespace eddyline {

/// Pixel {0, 0} is at the top left.
struct Viewport {
  Bounds region;
  Extent size;

  /// From a pixel to the next along an axis. Rows run down, so it is negative for y.
  [[nodiscard]] EDDY_KERNEL double step(Axis axis) const {
    return (axis == Axis::x ? 1 : -1) * region.size()[axis] / size[axis];
  }
  /// The coordinate of the middle of a column or a row.
  [[nodiscard]] EDDY_KERNEL double center(Axis axis, int pixel) const {
    return (axis == Axis::x ? region.low.x : region.high.y) + (pixel + 0.5) * step(axis);
  }
};

/// Throws InputError if the width that is asked for makes the picture too large.
Viewport viewport_of(const PictureSetup& picture, const Grid& grid);

}  // namespace eddyline
