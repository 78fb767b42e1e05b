// Positions that must lie in the domain.
#pragma once

#include "grid/grid.hpp"
#include "scene/read/value.hpp"

namespace eddyline {

/// Of `domain.refine`.
inline constexpr double usual_growth = 1.05;

/// How far apart two coordinates may be and still count as one, as 0.1 + 0.2 and 0.3 do.
double slack_of(const GridAxis& axis);

/// A coordinate along an axis. One that misses an end by rounding alone is moved onto it.
double read_coordinate(const Value& value, const Grid& grid, Axis axis);

Point read_position(const Value& value, const Grid& grid);

}  // namespace eddyline
