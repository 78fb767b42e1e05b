// The small languages of SVG's attributes: numbers, lengths, transforms and viewports.
//
// All throw ShapeError without a line, which the caller knows.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "grid/point.hpp"

namespace eddyline {

/// A linear map, given by the images of the unit vectors, and then a shift.
struct Affine {
  Point x{1, 0};
  Point y{0, 1};
  Point shift;

  [[nodiscard]] Point linear(Point point) const { return x * point.x + y * point.y; }
  Point operator()(Point point) const { return linear(point) + shift; }
  /// The map that applies `inner` first.
  Affine operator*(const Affine& inner) const {
    return {linear(inner.x), linear(inner.y), (*this)(inner.shift)};
  }
};

/// Removes blanks and commas from the start of a list.
void skip_separators(std::string_view& text);

/// Removes the next number from a list.
double take_svg_number(std::string_view& text);

std::vector<double> svg_numbers(std::string_view text);

/// In user units, of which 96 make an inch. A percentage is of `whole`.
double svg_length(std::string_view text, double whole);

Affine svg_transform(std::string_view text);

/// Nothing if the text is empty.
std::optional<Bounds> svg_view_box(std::string_view text);

/// The map from a view box into a viewport, by the rule of a preserveAspectRatio attribute.
Affine svg_view_fit(Bounds view_box, Bounds viewport, std::string_view rule);

}  // namespace eddyline
