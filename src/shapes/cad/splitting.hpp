// Cuts curves where others end on them.
#pragma once

#include <vector>

#include "shapes/cad/chains.hpp"
#include "shapes/cad/edge_index.hpp"

namespace eddyline::cad {

/// Cuts the open chains and the loops wherever an end of an open one lies within `distance` of
/// them. The pieces of a loop become open chains. Returns whether it cut any.
bool split_at_loose_ends(std::vector<Chain>& open, std::vector<Chain>& loops, double distance,
                         Effort& effort);

}  // namespace eddyline::cad
