// Has the program eddyline-svg, which lies beside this one, render a drawing and trace it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "geometry/body.hpp"
#include "shapes/drawing/svg_exchange.hpp"

namespace eddyline {

struct SvgRendering {
  SvgReply reply;
  std::vector<Loop> loops;  ///< In 1/96 inch, with y down. Holes wind against what holds them.
  std::string log;          ///< What librsvg says of the parts that it could not read.
};

/// Throws ShapeError, or ResourceError if the program cannot be started.
SvgRendering render_svg(const SvgRequest& request, std::string_view document);

}  // namespace eddyline
