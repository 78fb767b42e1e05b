// The outlines of what is painted in an SVG drawing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shapes/page.hpp"

namespace eddyline {

/// The page's unit is 1/96 inch. Throws ShapeError. What is drawn but cannot be made solid adds a
/// warning for the user to see, such as "line 12: text is left out; ...".
Page read_svg(std::string_view text, std::vector<std::string>* warnings = nullptr);

}  // namespace eddyline
