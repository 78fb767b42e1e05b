// The outline of what a pen covers along a line.
#pragma once

#include <string>
#include <vector>

#include "geometry/body.hpp"
#include "shapes/drawing/svg_path.hpp"

namespace eddyline {

/// In the words and with the defaults of SVG's stroke properties.
struct SvgPen {
  double width = 1;
  std::string cap = "butt";
  std::string join = "miter";
  double miter_limit = 4;
};

/// Loops to be filled by the nonzero rule. They cross themselves where the stroke does.
std::vector<Loop> stroke_outline(const Polyline& line, const SvgPen& pen);

}  // namespace eddyline
