// The distance from any point to the nearest wall, of a body or on a side.
#pragma once

#include <cmath>
#include <vector>

#include "flow/boundary/boundary_layout.hpp"
#include "geometry/moving/movers_view.hpp"

namespace eddyline {

/// A stretch of a side that is wall. It begins and ends at corners of the grid.
struct WallSegment {
  Bounds bounds;
  Side side = Side::left;
  double roughness = 0;
};

std::vector<WallSegment> wall_segments(const FlowSetup& setup, const BoundaryLayout& layout);

struct WallDistance {
  struct Nearest {
    double distance = 0;  ///< Negative inside a body.
    int body = -1;
    int segment = -1;
  };

  MoversView bodies;
  const WallSegment* segments = nullptr;
  int segment_count = 0;
  Point period;         ///< Or 0.
  double farthest = 0;  ///< It stands where there is no wall.

  [[nodiscard]] EDDY_CALLED Nearest nearest(Point at) const {
    Nearest best = on_sides(at);
    const auto consider = [&](double distance, int body) {
      if (body >= 0 && distance < best.distance) best = {distance, body};
    };
    const SolidsView& still = bodies.still;
    const NearestBody own = still.nearest(at, best.distance);
    consider(own.distance, own.body);
    // A hollow holds all of the fluid, so only other shapes have images that matter.
    for_each_image(at, [&](Point image) {
      if (best.distance <= 0 || still.solid.shapes == no_tree) return;
      const NearestBody other = still.least_of(still.solid.shapes, image, best.distance, 0);
      consider(other.distance, other.body);
    });
    for (int n = 0; n < bodies.count && best.distance > 0; ++n) {
      const Mover& mover = bodies.movers[n];
      if (!mover.moves_through_grid) continue;
      const Point drawn =
          mover.pivot + turned_back(bodies.arm_to(n, at), bodies.motions[n].direction);
      consider(mover.solids.nearest(drawn, best.distance).distance, mover.body);
    }
    return best;
  }

  [[nodiscard]] EDDY_KERNEL Nearest on_sides(Point at) const {
    Nearest best{farthest};
    const auto search = [&](Point image) {
      for (int n = 0; n < segment_count; ++n) {
        const double distance = std::sqrt(squared_distance(segments[n].bounds, image));
        if (distance < best.distance) best = {distance, -1, n};
      }
    };
    search(at);
    for_each_image(at, search);
    return best;
  }

  /// Away from that wall, by differences over `step`.
  [[nodiscard]] EDDY_KERNEL Point normal(Point at, double step) const {
    const auto rise = [&](Point way) {
      return nearest(at + way).distance - nearest(at - way).distance;
    };
    const Point gradient{rise({step, 0}), rise({0, step})};
    return length(gradient) > 0 ? gradient * (1 / length(gradient)) : Point{0, 1};
  }

 private:
  /// All but the point itself.
  template <class Visit>
  EDDY_KERNEL void for_each_image(Point at, const Visit& visit) const {
    const Index more{period.x > 0 ? 1 : 0, period.y > 0 ? 1 : 0};
    for (int j = -more.j; j <= more.j; ++j) {
      for (int i = -more.i; i <= more.i; ++i) {
        if (i != 0 || j != 0) visit(at + Point{i * period.x, j * period.y});
      }
    }
  }
};

}  // namespace eddyline
