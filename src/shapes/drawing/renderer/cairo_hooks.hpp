// Adjusts what librsvg asks of Cairo, where neither has a setting for it.
#pragma once

#include <vector>

#include "compute/box.hpp"
#include "geometry/bounds.hpp"

namespace eddyline {

struct CairoHooks {
  // What to do.
  Extent canvas;
  bool is_crisp = false;       ///< Each pixel takes the colour at its centre.
  double thinnest_stroke = 0;  ///< In pixels. Thinner strokes are widened to it.
  bool is_trial = false;       ///< The pieces are wanted.

  // What was seen.
  std::vector<Bounds> pieces;  ///< Of each shape that is not white and may be in several pieces.
  Bounds clips = no_bounds;    ///< In pixels.
  int layers = 0;              ///< Groups that were drawn apart, as for their opacity.
  int bitmaps = 0;             ///< Passes over pixels, for filters, masks, patterns and images.
};

CairoHooks& cairo_hooks();

}  // namespace eddyline
