// The corners of a polygon, as a spreadsheet or a script saves them.
#pragma once

#include <string_view>

#include "geometry/body.hpp"

namespace eddyline {

/// An outline that does not cross itself, in the file's order and units. Throws ShapeError.
Loop read_polygon(std::string_view text);

}  // namespace eddyline
