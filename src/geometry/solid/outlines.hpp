// The outlines of bodies as points: for drawing them, and for reading the flow along their walls.
#pragma once

#include <vector>

#include "geometry/solid/solids.hpp"

namespace eddyline {

/// Where the body stands, part by part, with no edge longer than `spacing`.
std::vector<Loop> loops_of(const Body& body, double spacing);

struct SurfacePoint {
  Point at;
  Point normal;       ///< Into the fluid.
  double s = 0;       ///< The length of the outline from its rightmost point.
  Point tangent;      ///< The way that `s` rises.
  double length = 0;  ///< Of the stretch of wall that it stands for.

  bool operator==(const SurfacePoint&) const = default;
};

/// The walls of one body, by loop: points about a cell apart, counter-clockwise from the rightmost.
/// What other solid hides, or what lies outside the domain, is left out. What lies beyond a
/// periodic side is given where it comes back.
std::vector<std::vector<SurfacePoint>> wetted_surface(const std::vector<Body>& bodies, int body,
                                                      const Grid& grid, const Solids& solids);

/// A short stretch of a wall, with no corner in it.
struct WallPanel {
  Point from;  ///< It runs counter-clockwise.
  Point middle;
  Point to;
  Point normal;  ///< Into the fluid.
  double length = 0;
  bool is_by_corner = false;  ///< Or by the end of the wetted wall.
  bool is_thin = false;       ///< Whether there is fluid a cell behind it.

  /// On the arc through its three points, to third order.
  [[nodiscard]] Point at(double share) const {
    const Point bulge = middle - (from + to) * 0.5;
    const double middling = 4 * share * (1 - share);
    const double ahead = (share - 0.5) * middling * 8 / 3 * dot(bulge, bulge) / (length * length);
    return from + (to - from) * (share + ahead) + bulge * middling;
  }
};

/// They cover once all of a body's wall that is wetted, and are up to a third of a cell long.
std::vector<WallPanel> wall_panels(const Body& body, const Grid& grid, const Solids& solids);

}  // namespace eddyline
