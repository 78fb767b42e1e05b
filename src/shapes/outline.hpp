// Checks that a list of points is the outline of a solid.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "grid/point.hpp"

namespace eddyline {

/// Drops each point that repeats the one before it, and a last one that repeats the first.
void drop_repeated_points(std::vector<Point>& points);

/// Whether the points lie on one line, up to rounding. There must be at least one.
bool is_flat(const std::vector<Point>& points);

/// Two edges that cross or touch, and are not neighbours. Edge n starts at point n.
std::optional<std::pair<std::size_t, std::size_t>> find_crossing(const std::vector<Point>& points);

}  // namespace eddyline
