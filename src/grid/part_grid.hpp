// Some cells of a grid, as a grid of their own.
#pragma once

#include "grid/grid.hpp"

namespace eddyline {

/// Its indices start at the box's first cell. An axis stays periodic only if the box spans it.
Grid part_of(const Grid& grid, Box box);

}  // namespace eddyline
