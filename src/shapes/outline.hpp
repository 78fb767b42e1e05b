// Checks that a list of points is the outline of a solid, and drops the points that it can spare.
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

/// There must be at least one point.
Bounds bounds_of_points(const std::vector<Point>& points);

double distance_to_edge(Point at, Point from, Point to);

/// Douglas and Peucker's rule: adds point `first` to `kept`, and then those that are needed on the
/// way to point `last`.
void keep_needed(const std::vector<Point>& points, std::size_t first, std::size_t last,
                 double tolerance, std::vector<Point>& kept);

/// Some of the points, whose outline passes within `tolerance` of all the others. Those on
/// its bounds stay, so that what touches a side still does.
std::vector<Point> thinned(const std::vector<Point>& points, double tolerance);

}  // namespace eddyline
