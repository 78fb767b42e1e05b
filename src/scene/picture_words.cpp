#include "scene/picture_words.hpp"

#include <fmt/format.h>

#include <utility>

namespace eddyline {

double number_between(const Value& value, double least, double most) {
  const double number = value.number();
  if (number < least || number > most) {
    value.fail(fmt::format("must be from {:g} to {:g}, but is {:g}", least, most, number));
  }
  return number;
}

Node color_node(std::string key, Color color) {
  return text_node(std::move(key), fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b));
}

Node range_node(ValueRange range) {
  const int decimals = decimals_for(range.high - range.low, view_digits);
  return point_node("range", {rounded(range.low, decimals), rounded(range.high, decimals)});
}

}  // namespace eddyline
