// PNG files of every kind, to read back.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "compute/box.hpp"
#include "grid/point.hpp"

namespace eddyline {

enum class PngKind : std::uint8_t {
  grey,
  grey_with_clear_black,  ///< By tRNS. The solid is a dark grey, and edges are hard.
  palette,
  palette_with_alpha,  ///< By tRNS. Every entry is black.
  dark_blue_on_cream,
  black_with_alpha,
  red_with_alpha,
};

struct PngFormat {
  PngKind kind = PngKind::grey;
  int bits = 8;
  bool interlaced = false;
  int samples = 16;  ///< Along each side of a pixel; 1 gives hard edges.
};

/// `is_solid` takes a position in pixels from the top left corner, with y down.
std::string png_of(Extent size, const std::function<bool(Point)>& is_solid, PngFormat format = {});

}  // namespace eddyline
