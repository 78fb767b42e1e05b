// Rewrites what librsvg draws otherwise than browsers do into what it draws the same.
#pragma once

#include <pugixml.hpp>
#include <vector>

#include "shapes/drawing/svg_clones.hpp"

namespace eddyline {

/// The attribute that marks a list of points whose faulty end has been cut off.
inline constexpr const char* svg_cut_points = "data-cut";

/// `elements` are all of the drawing's, in the order of the file. Some may be removed.
void repair_svg(const std::vector<pugi::xml_node>& elements, const SvgClones& clones);

}  // namespace eddyline
