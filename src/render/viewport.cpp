#include "render/viewport.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compute/errors.hpp"

namespace eddyline {
namespace {

/// A picture of no given width fits in this.
constexpr Extent default_frame{1600, 900};
/// Unless that would leave it too narrow to see.
constexpr double least_default_width = 16;
/// What GPUs take as a texture, and most programs as an image.
constexpr double longest_side = 16384;

/// Video encoders halve the resolution of colour, and so refuse odd sizes.
double even(double pixels) {
  return std::max(2 * std::round(pixels / 2), 2.0);
}

}  // namespace

Viewport viewport_of(const PictureSetup& picture, const Grid& grid) {
  const Bounds region = picture.region.value_or(grid.bounds());
  const double tallness = region.size().y / region.size().x;
  if (!picture.width) {
    const double width = even(
        std::clamp<double>(default_frame.ny / tallness, least_default_width, default_frame.nx));
    const double height = std::min(even(width * tallness), longest_side);
    return {region, {static_cast<int>(width), static_cast<int>(height)}};
  }

  const int width = *picture.width;
  const double height = even(width * tallness);
  if (width > longest_side || height > longest_side) {
    const double widest = std::floor(longest_side / std::max(tallness, 1.0));
    throw SetupError(
        "output.frames",
        fmt::format("frames of {} by {} pixels are too large, as no side may pass {}; give {}",
                    width, height, longest_side,
                    widest >= 2 ? fmt::format("a width of at most {}", widest)
                                : "a region that is less tall"));
  }
  return {region, {width, static_cast<int>(height)}};
}

}  // namespace eddyline
