// A finished picture on the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "compute/box.hpp"

namespace eddyline {

/// An sRGB colour and its opacity. It is aligned so that a kernel stores it as one word.
struct alignas(4) Rgba {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  constexpr bool operator==(const Rgba&) const = default;
};

static_assert(sizeof(Rgba) == 4);

/// It shares in the ownership of its pixels, so a worker thread can encode it at leisure.
struct Image {
  Extent size;
  std::span<const Rgba> pixels;  ///< The top row first, with no padding.
  std::shared_ptr<const void> storage;
  /// If not, every pixel is opaque. Colours are never multiplied by their opacity.
  bool transparent = false;

  [[nodiscard]] Rgba at(Index pixel) const {
    return pixels[static_cast<std::size_t>(pixel.j) * size.nx + pixel.i];
  }
};

}  // namespace eddyline
