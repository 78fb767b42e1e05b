// The lengths and places that a grid suggests to the window, whether or not it is stretched.
#pragma once

#include "grid/grid.hpp"

namespace eddyline {

/// Where the cells are at their finest: on a uniform grid, everywhere.
Bounds fine_box(const Grid& grid);

/// With its mirror image, if it is axisymmetric.
Bounds shown_domain(const Grid& grid);

/// What is worth watching: the domain, or the fine box with a margin if the domain is far larger.
Bounds main_part(const Grid& grid);

/// Of the cell at a point: its shorter side, or half the longer one if that is more.
double cell_size_at(const Grid& grid, Point at);

double largest_width(const Grid& grid);

Point nearest_within(Bounds bounds, Point at);

}  // namespace eddyline
