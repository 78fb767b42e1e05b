// The geometry behind picking, outlining and reshaping bodies with the mouse.
#pragma once

#include <optional>
#include <vector>

#include "geometry/body.hpp"
#include "grid/grid.hpp"

namespace eddyline {

/// Points around the body where it stands.
std::vector<Point> outline_of(const Body& body);

/// How far the body reaches across a stream along x.
double frontal_height(const Body& body);

/// The index of the body under a point, or of the nearest within `reach`.
std::optional<std::size_t> body_at(const std::vector<Body>& bodies, const Grid& grid, Point at,
                                   double reach);

/// A point of the scene, as it was before the body turned; the inverse of placed().
Point unplaced(const Body& body, Point at);

/// Stretched about its pivot, along its own axes. A circle takes the first factor for both.
Body stretched(Body body, Point factors);

}  // namespace eddyline
