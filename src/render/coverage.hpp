// How much of each pixel the bodies hide, from their exact outlines and not from the grid.
#pragma once

#include <cmath>
#include <cstdint>

#include "geometry/solids.hpp"
#include "render/viewport.hpp"

namespace eddyline {

/// A pixel that bodies hide completely.
inline constexpr std::uint8_t full_coverage = 255;

struct CoverBodies {
  SolidsView solids;
  Viewport viewport;
  FieldView<std::uint8_t> coverage;

  EDDY_KERNEL void operator()(Index pixel) const {
    const Point at{viewport.center(Axis::x, pixel.i), viewport.center(Axis::y, pixel.j)};
    const double size = greater(viewport.step(Axis::x), -viewport.step(Axis::y));
    // Shares are added, because the nearest distance would leave a seam where two bodies touch.
    double total = 0;
    for (int n = 0; n < solids.count && total < 1; ++n) total += share(solids.shapes[n], at, size);
    coverage(pixel) = static_cast<std::uint8_t>(std::rint(lesser(total, 1.0) * full_coverage));
  }

 private:
  /// The part of a pixel of this size that one shape hides. What is thinner than a pixel is drawn
  /// one pixel thick.
  [[nodiscard]] EDDY_KERNEL double share(const PlacedShape& shape, Point at, double size) const {
    if (at.x < shape.bounds.low.x - size || at.x > shape.bounds.high.x + size ||
        at.y < shape.bounds.low.y - size || at.y > shape.bounds.high.y + size) {
      return 0;
    }
    const auto distance_at = [&](Point pixels) {
      return shape.distance(at + pixels * size, solids.points) / size;
    };
    const double distance = distance_at({0, 0});
    if (distance >= 1) return 0;
    if (distance <= -0.5) return 1;

    // Half a pixel below the surface, the distance is -1/2 in a thick body, and 1/2 - thickness in
    // a wall that is thinner than a pixel.
    constexpr double nudge = 1e-3;
    const Point slope{distance_at({nudge, 0}) - distance, distance_at({0, nudge}) - distance};
    const Point outward = length(slope) > 0 ? slope * (1 / length(slope)) : Point{1, 0};
    const double thickness = clamped(0.5 - distance_at(outward * -(distance + 0.5)), 0.0, 1.0);
    return clamped(1 - thickness / 2 - distance, 0.0, 1.0);
  }
};

}  // namespace eddyline
