// The lines of SVG's paths and basic shapes, in their own coordinates.
#pragma once

#include <optional>
#include <pugixml.hpp>
#include <vector>

#include "shapes/drawing/svg_path.hpp"

namespace eddyline {

/// Nothing if the attribute is missing or `auto`. A percentage is of `whole`.
std::optional<double> svg_attribute(pugi::xml_node element, const char* name, double whole);

/// Two attributes as a point, each 0 if it is missing.
Point svg_point(pugi::xml_node element, const char* x, const char* y, Point viewport);

/// What a percentage is of, in a length that has no direction.
double svg_diagonal(Point viewport);

/// Empty for any other element. Throws ShapeError without a line.
std::vector<Polyline> svg_lines(pugi::xml_node element, Point viewport);

}  // namespace eddyline
