// SVG's path data, with its curves cut into straight edges.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "shapes/drawing/svg_values.hpp"

namespace eddyline {

/// The most points that a drawing may come to, copies and strokes included.
constexpr std::size_t most_svg_points = 10'000'000;

/// Throws ShapeError if there are more.
void check_svg_points(std::size_t count);

struct Polyline {
  std::vector<Point> points;
  bool closed = false;
};

/// Adds points of the image of the unit circle, between two angles but at neither of them.
void add_arc(std::vector<Point>& points, const Affine& ellipse, double start, double sweep);

/// Edges stray from a curve by about 1e-4 of its size. Throws ShapeError without a line.
std::vector<Polyline> svg_path(std::string_view data);

}  // namespace eddyline
