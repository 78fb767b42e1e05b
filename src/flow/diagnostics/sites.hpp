// Where and with what weights to read the grid, to get the flow at a point.
#pragma once

#include <array>
#include <vector>

#include "geometry/body.hpp"
#include "geometry/moving/movers_view.hpp"
#include "grid/grid.hpp"

namespace eddyline {

/// One bilinear reading.
struct Reading {
  Point at;
  Index cell;  ///< The one that holds the point.
  double velocity_weight = 0;
  double weight = 0;  ///< For pressure and vorticity.

  bool operator==(const Reading&) const = default;
};

/// A point in open fluid is one reading, and one inside a body is none. One within a cell of a wall
/// takes three further out along the normal, at h, 2h and 3h, and extrapolates by a parabola; for
/// the velocity, by the parabola through the first two and the wall's own.
struct Site {
  std::array<Reading, 3> readings;
  Point wall_velocity;  ///< Times its weight.
  Reading on_wall;      ///< It has a weight instead if the body has a `surface`.

  bool operator==(const Site&) const = default;
};

Site site_at(Point point, const Grid& grid, const MoversView& solids,
             const std::vector<Body>& bodies);

}  // namespace eddyline
