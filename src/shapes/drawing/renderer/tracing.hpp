// The outlines of a drawing's solid pixels.
#pragma once

#include <vector>

#include "geometry/body.hpp"
#include "shapes/drawing/renderer/sampling.hpp"

namespace eddyline {

struct TracedDrawing {
  std::vector<Loop> loops;  ///< In 1/96 inch, with y down. Holes wind against what holds them.
  SvgReply reply;
};

/// Leaves out what is off the page. Throws ShapeError.
TracedDrawing trace_drawing(const Samples& samples);

}  // namespace eddyline
