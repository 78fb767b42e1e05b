#include "shapes/drawing/svg_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "expression/spelling.hpp"
#include "grid/degree.hpp"
#include "shapes/shape_error.hpp"
#include "shapes/text.hpp"

namespace eddyline {
namespace {

constexpr double inch = 96;

std::optional<Affine> one_transform(std::string_view name, const std::vector<double>& values) {
  const std::size_t count = values.size();
  if (count == 0) return std::nullopt;
  const double first = values[0];
  if (name == "matrix" && count == 6) {
    return Affine{{first, values[1]}, {values[2], values[3]}, {values[4], values[5]}};
  }
  if (name == "translate" && count <= 2)
    return Affine{.shift = {first, count == 2 ? values[1] : 0}};
  if (name == "scale" && count <= 2) return Affine{{first, 0}, {0, values.back()}};
  if (name == "skewX" && count == 1) return Affine{.y = {std::tan(first * degree), 1}};
  if (name == "skewY" && count == 1) return Affine{.x = {1, std::tan(first * degree)}};
  if (name != "rotate" || (count != 1 && count != 3)) return std::nullopt;
  const Point pivot = count == 3 ? Point{values[1], values[2]} : Point{};
  const Point along{std::cos(first * degree), std::sin(first * degree)};
  return Affine{along, {-along.y, along.x}, pivot} * Affine{.shift = pivot * -1};
}

}  // namespace

void skip_separators(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\n\r,"), text.size()));
}

double take_svg_number(std::string_view& text) {
  skip_separators(text);
  if (const std::optional<double> number = take_number(text)) return *number;
  throw ShapeError("a number is missing at " + (text.empty() ? "the end" : quoted_excerpt(text)));
}

std::vector<double> svg_numbers(std::string_view text) {
  std::vector<double> numbers;
  for (skip_separators(text); !text.empty(); skip_separators(text)) {
    numbers.push_back(take_svg_number(text));
  }
  return numbers;
}

double svg_length(std::string_view text, double whole) {
  const auto units = std::to_array<std::pair<std::string_view, double>>({
      {"", 1},
      {"px", 1},
      {"%", whole / 100},
      {"in", inch},
      {"cm", inch / 2.54},
      {"mm", inch / 25.4},
      {"pt", inch / 72},
      {"pc", inch / 6},
      {"em", 16},  // of the default font
  });
  std::string_view rest = without_blanks(text);
  if (const std::optional<double> number = take_number(rest)) {
    for (const auto& [unit, size] : units) {
      if (lower_case(rest) == unit) return *number * size;
    }
  }
  throw ShapeError(
      fmt::format("{} is not a length, such as 12, 3.5mm or 50%", quoted_excerpt(text)));
}

Affine svg_transform(std::string_view text) {
  Affine map;
  if (without_blanks(text) == "none") return map;
  for (skip_separators(text); !text.empty(); skip_separators(text)) {
    const std::string_view start = text;
    const std::string_view name = without_blanks(take_until(text, '('));
    const std::optional<Affine> next = one_transform(name, svg_numbers(take_until(text, ')')));
    if (!next) throw ShapeError(fmt::format("{} is not a transform", quoted_excerpt(start)));
    map = map * *next;
  }
  return map;
}

std::optional<Bounds> svg_view_box(std::string_view text) {
  const std::vector<double> values = svg_numbers(text);
  if (values.empty()) return std::nullopt;
  if (values.size() != 4 || values[2] <= 0 || values[3] <= 0) {
    throw ShapeError("a viewBox needs x, y, and a positive width and height");
  }
  return Bounds{{values[0], values[1]}, {values[0] + values[2], values[1] + values[3]}};
}

Affine svg_view_fit(Bounds view_box, Bounds viewport, std::string_view rule) {
  const auto says = [&](std::string_view word) { return rule.find(word) != std::string::npos; };
  const auto alignment = [&](std::string_view low, std::string_view high) {
    if (says(low)) return 0.0;
    return says(high) ? 1.0 : 0.5;
  };
  Point scale{viewport.size().x / view_box.size().x, viewport.size().y / view_box.size().y};
  if (!says("none")) {
    scale.x = scale.y = says("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
  }
  Affine map{{scale.x, 0}, {0, scale.y}};
  const Point spare = viewport.size() - map.linear(view_box.size());
  map.shift = viewport.low - map.linear(view_box.low) +
              Point{spare.x * alignment("xMin", "xMax"), spare.y * alignment("YMin", "YMax")};
  return map;
}

}  // namespace eddyline
