// Points in a domain that wraps around.
#pragma once

#include <cmath>

#include "grid/grid.hpp"

namespace eddyline {

/// The image of a point that lies between the periodic sides.
inline Point brought_inside(Point point, const Grid& grid) {
  for (const Axis axis : {Axis::x, Axis::y}) {
    const GridAxis& line = grid[axis];
    if (line.periodic())
      point[axis] -= line.span() * std::floor((point[axis] - line.low()) / line.span());
  }
  return point;
}

}  // namespace eddyline
