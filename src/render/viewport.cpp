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

Box Viewport::pixels_over(const Bounds& bounds) const {
  Box box;
  for (const Axis axis : {Axis::x, Axis::y}) {
    const double low = pixels_to(axis, bounds.low[axis]);
    const double high = pixels_to(axis, bounds.high[axis]);
    const auto within = [&](double pixel) {
      return static_cast<int>(clamped<double>(pixel, 0, size[axis]));
    };
    box.begin[axis] = within(std::ceil(std::min(low, high)));
    box.end[axis] = within(std::floor(std::max(low, high)) + 1);
  }
  return box;
}

double Viewport::pen_scale() const {
  // A larger picture is seen on a larger screen too, so lines grow a little more slowly than it.
  return std::pow(std::max({size.nx / 1280.0, size.ny / 720.0, 0.6}), 0.8);
}

Viewport viewport_of(const Bounds& region, Extent size) {
  if (std::min(size.nx, size.ny) < 1 || std::max(size.nx, size.ny) > longest_side) {
    throw InputError(
        fmt::format("a picture cannot have {} by {} pixels: each side must be from 1 to {}",
                    size.nx, size.ny, longest_side));
  }
  const Point span = region.size();
  if (!std::isfinite(span.x + span.y) || span.x <= 0 || span.y <= 0) {
    throw InputError(fmt::format("a picture cannot show a region of {} by {}", span.x, span.y));
  }
  return {region, size};
}

Viewport viewport_of(const PictureSetup& picture, const Grid& grid) {
  const Bounds region = picture.region.value_or(grid.with_both_halves(grid.bounds()));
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
