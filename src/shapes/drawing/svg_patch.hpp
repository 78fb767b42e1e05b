// An area that one fill or stroke of a drawing covers, and what white paint takes from it.
#pragma once

#include <cstddef>
#include <vector>

#include "geometry/body.hpp"
#include "geometry/bounds.hpp"
#include "shapes/drawing/svg_values.hpp"

namespace eddyline {

struct SvgPatch {
  std::vector<Loop> loops;
  FillRule rule = FillRule::nonzero;
  Bounds bounds = no_bounds;
};

/// Maps and thins the loops, and drops those that enclose nothing. Throws ShapeError without a
/// line.
SvgPatch svg_patch(std::vector<Loop> loops, FillRule rule, const Affine& to_page);

bool share_area(Bounds a, Bounds b);

/// Takes the white out of the solid, if it is one simple loop that meets no edge of the solid.
/// Returns false, and changes nothing, if they may overlap in any other way. Adds a measure of
/// its effort to `work`.
bool erase_white(SvgPatch& solid, const SvgPatch& white, std::size_t& work);

}  // namespace eddyline
