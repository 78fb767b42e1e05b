// The parts of a grid that bodies can affect.
#pragma once

#include <vector>

#include "geometry/solid/solids.hpp"

namespace eddyline {

/// For each of `bodies` bodies, boxes that hold once each index whose stencils may meet it. Each is
/// small enough for one team, and they follow the body's shapes however those are spread.
std::vector<std::vector<Box>> footprints(const Grid& grid, const Solids& solids, int bodies);

/// The whole patches that cover every footprint. On a stretched grid, whose kernels take their
/// general form everywhere, that is all of them.
Box geometry_window(const Grid& grid, const Solids& solids, const std::vector<Box>& more = {});

/// Cuts a box into pieces small enough for one team each, and appends them.
void cut_into_pieces(Box box, std::vector<Box>& pieces);

}  // namespace eddyline
