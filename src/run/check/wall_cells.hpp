// The cells that lie at a wall, and how to get finer ones.
#pragma once

#include <optional>
#include <string>

#include "geometry/body.hpp"
#include "grid/grid.hpp"
#include "grid/side.hpp"

namespace eddyline {

/// Keeps rounding from deciding.
inline constexpr double nearly = 1 - 1e-9;

/// The cells that a body has to make do with: the widest that it meets along each axis. A body that
/// reaches out of the domain is a wall, which is meant to be resolved only in part: it has the
/// narrowest. None if it lies outside.
std::optional<Point> cells_at(Bounds bounds, const Grid& grid);
std::optional<Point> cells_at(const Body& body, const Grid& grid);

/// Along a slender body, the cells may be long.
double cell_across_layer(const Body& body, Point cells);
double cell_across_layer(Side side, const Grid& grid);

/// How to get cells of the size `wanted` at a body, or with none at the sides, where they are
/// `size`.
std::string finer_grid(const Grid& grid, const Body* body, double size, double wanted);

}  // namespace eddyline
