// The size of a drawing's page.
#pragma once

#include <pugixml.hpp>

#include "shapes/drawing/svg_exchange.hpp"

namespace eddyline {

/// From the root's width and height, or else its viewBox. Throws ShapeError without a line.
SvgRequest svg_page(pugi::xml_node root);

/// The page, or all that the viewBox covers if the page shows only a slice of it.
Bounds svg_viewport(pugi::xml_node root, Point page);

}  // namespace eddyline
