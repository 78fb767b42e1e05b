// The pixels that each layer of a picture paints over.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "compute/field_view.hpp"
#include "compute/surface.hpp"
#include "render/image.hpp"

namespace eddyline {

/// An opaque Rgba as one word. No other type can alias it, so loops that store it vectorise.
enum class Pixel : std::uint32_t {};

static_assert(std::endian::native == std::endian::little);

EDDY_KERNEL inline Pixel pixel_of(int red, int green, int blue) {
  return static_cast<Pixel>(0xff000000U |
                            static_cast<std::uint32_t>(red + green * 256 + blue * 65536));
}

EDDY_KERNEL inline Pixel pixel_of(Rgba color) {
  return pixel_of(color.r, color.g, color.b);
}

/// Channel 0 is red.
EDDY_KERNEL inline float level_of(Pixel pixel, unsigned channel) {
  return static_cast<float>(
      static_cast<int>(static_cast<std::uint32_t>(pixel) >> 8 * channel & 0xffU));
}

/// The pixel whose channels are level(channel), rounded.
template <class Level>
EDDY_KERNEL inline Pixel pixel_from(const Level& level) {
  const auto rounded = [&](unsigned channel)
                           EDDY_INLINE { return static_cast<int>(std::rint(level(channel))); };
  return pixel_of(rounded(0), rounded(1), rounded(2));
}

struct FillPixels {
  Pixel color;
  FieldView<Pixel> pixels;

  EDDY_KERNEL void operator()(Index at) const { pixels(at) = color; }
};

struct CopyToSurface {
  FieldView<const Pixel> pixels;
  std::uint64_t surface;

  EDDY_KERNEL void operator()(Index at) const {
    write_texel(surface, at, static_cast<std::uint32_t>(pixels(at)));
  }
};

}  // namespace eddyline
