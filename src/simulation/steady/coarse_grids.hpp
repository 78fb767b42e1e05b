// The coarser grids from which a steady state may start.
#pragma once

#include <vector>

#include "setup/setup.hpp"

namespace eddyline {

/// From the coarsest up, each with at least so many cells along every body. There are none if the
/// steady state depends on the start.
std::vector<Grid> coarse_grids(const Setup& setup, double fewest_along_a_body);

/// For a flow that only serves as the start of another.
Setup on_grid(Setup setup, const Grid& grid);

}  // namespace eddyline
