// A flow's values as one list, and that list on another grid.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "simulation/simulation.hpp"

namespace eddyline {

/// With half the cells each way, but no fewer than `fewest` along an axis that has more.
Grid coarsened(const Grid& grid, int fewest);

/// u, v and each scalar, one after another.
std::vector<double> joined(const StateValues& values);
StateValues split(const std::vector<double>& list, const Grid& grid);

/// Gives each value of exactly 0, as in a body, the mean of the others around it. Interpolation
/// then keeps the speed of fluid that slips along a wall.
std::vector<double> extended_into_bodies(const std::vector<double>& list, const Grid& grid);

/// By bilinear interpolation. Both grids must have the same bounds.
std::vector<double> resampled(const std::vector<double>& list, const Grid& from, const Grid& to);

}  // namespace eddyline
