// Tells the user where the body may differ from what a browser shows.
#pragma once

#include <string>
#include <vector>

#include "shapes/drawing/svg_document.hpp"
#include "shapes/drawing/svg_rendering.hpp"

namespace eddyline {

struct SvgWarning {
  std::string text;
  int line = 0;  ///< Of the first place that it is about, or 0.
  int places = 1;
};

/// One of each kind.
std::vector<SvgWarning> svg_warnings(const SvgDocument& document, const SvgRendering& rendering);

}  // namespace eddyline
