// How much of each pixel the bodies hide, from their exact outlines and not from the grid.
#pragma once

#include <cmath>
#include <cstdint>

#include "geometry/solid/solids.hpp"
#include "render/pixel.hpp"
#include "render/scratch.hpp"
#include "render/viewport.hpp"

namespace eddyline {

/// A pixel that bodies hide completely.
inline constexpr std::uint8_t full_coverage = 255;

/// The distance in pixels from the middle of each tile of pixels to the nearest body. Exact
/// distances are dear, and this spares them for all but the pixels on an outline.
struct MeasureTiles {
  static constexpr int side = 4;

  SolidsView solids;
  Viewport viewport;
  FieldView<float> distances;

  EDDY_KERNEL void operator()(Index tile) const {
    const auto middle = [&](Axis axis) {
      return viewport.center(axis, tile[axis] * side) + (side - 1) * viewport.step(axis) / 2;
    };
    const double size = viewport.pixel_size();
    distances(tile) = static_cast<float>(
        solids.within({middle(Axis::x), middle(Axis::y)}, side * size).distance / size);
  }
};

struct CoverBodies {
  SolidsView solids;
  Viewport viewport;
  FieldView<const float> tile_distances;
  FieldView<std::uint8_t> coverage;

  EDDY_KERNEL void operator()(Index pixel) const {
    constexpr int side = MeasureTiles::side;
    constexpr float middle = (side - 1) / 2.0f;
    const float distance = tile_distances(pixel.i / side, pixel.j / side);
    const float off_middle = std::sqrt(square(static_cast<float>(pixel.i % side) - middle) +
                                       square(static_cast<float>(pixel.j % side) - middle));
    if (std::abs(distance) >= 1 + off_middle) {
      coverage(pixel) = distance < 0 ? full_coverage : 0;
      return;
    }

    const Point at{viewport.center(Axis::x, pixel.i), viewport.center(Axis::y, pixel.j)};
    const double size = viewport.pixel_size();
    // Lone shapes' shares are added, which also does justice to gaps that are narrower than a
    // pixel.
    double total = 0;
    bool joined = solids.hollow_count > 0;
    const Bounds near = around(at, {size, size});
    visit_within(solids.lines.nodes, solids.solid.shapes, near, [&](int n) EDDY_INLINE {
      const PlacedShape& shape = solids.shapes[n];
      if (total >= 1 || !meet(shape.bounds, near)) return;
      joined = joined || shape.slack > 0;
      if (shape.slack == 0) total += share(&shape, at, size);
    });
    if (joined) total = greater(total, share(nullptr, at, size));
    coverage(pixel) = static_cast<std::uint8_t>(std::rint(lesser(total, 1.0) * full_coverage));
  }

 private:
  /// The part of a pixel of this size that one shape hides; or, with none given, that all do. What
  /// is thinner than a pixel is drawn one pixel thick.
  [[nodiscard]] EDDY_KERNEL double share(const PlacedShape* shape, Point at, double size) const {
    const auto distance_at = [&](Point pixels) EDDY_INLINE {
      const Point point = at + pixels * size;
      const double reach = 2 * size;
      return (shape != nullptr ? solids.distance_to(*shape, point, reach, reach)
                               : solids.within(point, reach).distance) /
             size;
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

/// A line along each shape's wall, also where that lies inside another.
struct OutlineBodies {
  SolidsView solids;
  Viewport viewport;
  FieldView<std::uint8_t> coverage;

  EDDY_KERNEL void operator()(Index pixel) const {
    constexpr double half_width = 1.25;  // in pixels, to where the line has faded out
    const Point at{viewport.center(Axis::x, pixel.i), viewport.center(Axis::y, pixel.j)};
    const double reach = half_width * viewport.pixel_size();
    double nearest = reach;
    const auto meet_wall = [&](const auto& shape) EDDY_INLINE {
      nearest = lesser(nearest, std::abs(solids.distance_to(shape, at, reach, reach)));
    };
    visit_within(solids.lines.nodes, solids.solid.shapes, around(at, {reach, reach}),
                 [&](int n) EDDY_INLINE { meet_wall(solids.shapes[n]); });
    for (int n = 0; n < solids.hollow_count; ++n) meet_wall(solids.hollows[n]);
    coverage(pixel) = static_cast<std::uint8_t>(
        std::rint(lesser(half_width * (1 - nearest / reach), 1.0) * full_coverage));
  }
};

/// Zones are drawn as bodies through which the flow shows.
inline constexpr float zone_opacity = 0.3f;

struct LayBodies {
  FieldView<const std::uint8_t> coverage;
  Pixel color;
  float opacity;
  FieldView<Pixel> pixels;

  /// Mixes light, which is about the square of an sRGB level. Mixing levels makes edges look ropy.
  EDDY_KERNEL void operator()(Index pixel) const {
    const Pixel fluid = pixels(pixel);
    const Stack stack(fluid, opacity * static_cast<float>(coverage(pixel)) / full_coverage);
    const float share = stack.share;
    pixels(pixel) = pixel_from(
        [&](unsigned channel) EDDY_INLINE {
          return std::sqrt((1 - share) * square(level_of(fluid, channel)) +
                           share * square(level_of(color, channel)));
        },
        stack.opacity);
  }
};

template <class Backend>
class BodyPainter {
 public:
  /// Measures the bodies' coverage of those pixels that show the domain.
  void aim(Backend& backend, const Solids& solids, const Viewport& viewport, Box domain,
           bool only_outlines = false) {
    box_ = {};
    if (solids.empty()) return;
    const Box box =
        viewport.pixels_over(grown(solids.bounds, viewport.pixel_size())).within(domain);
    if (box.empty()) return;

    constexpr int side = MeasureTiles::side;
    const Box tiles{{box.begin.i / side, box.begin.j / side},
                    {divide_up(box.end.i, side), divide_up(box.end.j, side)}};
    const SolidsView shapes = solids.view_of(
        {nodes_.hold(backend, solids.nodes), edges_.hold(backend, solids.edges)},
        shapes_.hold(backend, solids.shapes), hollows_.hold(backend, solids.hollows));
    const FieldView<float> distances = distances_.over(backend, tiles);
    const FieldView<std::uint8_t> coverage = coverage_.over(backend, box);
    if (only_outlines) {
      backend.for_each(box, OutlineBodies{shapes, viewport, coverage});
    } else {
      backend.for_each(tiles, MeasureTiles{shapes, viewport, distances});
      backend.for_each(box, CoverBodies{shapes, viewport, distances, coverage});
    }
    box_ = box;
    covered_ = coverage;
  }

  void paint(Backend& backend, Rgba color, FieldView<Pixel> pixels, float opacity = 1) const {
    backend.for_each(box_, LayBodies{covered_, pixel_of(color), opacity, pixels});
  }

 private:
  Scratch<TreeNode, Backend> nodes_;
  Scratch<Edge, Backend> edges_;
  Scratch<PlacedShape, Backend> shapes_;
  Scratch<Hollow, Backend> hollows_;
  Scratch<float, Backend> distances_;
  Scratch<std::uint8_t, Backend> coverage_;
  Box box_;  // no pixel outside it is covered
  FieldView<const std::uint8_t> covered_;
};

}  // namespace eddyline
