#include "render/color/scalar_range.hpp"

#include <algorithm>
#include <utility>

namespace eddyline {
namespace {

void widen(ValueRange& range, double value) {
  range = {std::min(range.low, value), std::max(range.high, value)};
}

}  // namespace

void ScalarRange::follow(const Scalar& scalar) {
  ValueRange given = scalar.is_eddy_viscosity ? ValueRange{0, 0} : nothing;  // as on any wall
  for (const auto* conditions : {&scalar.boundaries, &scalar.bodies}) {
    for (const auto& [name, condition] : *conditions) {
      if (const auto value = condition.given.constant(); value && condition.fixed)
        widen(given, *value);
    }
  }
  if (std::exchange(given_, given) != given) spanned_ = given;
}

ValueRange ScalarRange::next(double time, std::span<const SurveyReading> readings, double level) {
  if (std::exchange(last_time_, time) > time) spanned_ = given_;
  for (const SurveyReading& reading : readings) {
    if (reading.in_fluid && std::isfinite(reading.value)) widen(spanned_, reading.value + level);
  }
  if (spanned_.low > spanned_.high) return {0, 1};
  constexpr double rounding = 1e-5;  // of a uniform scalar, which must not fill the picture
  const bool is_uniform =
      spanned_.high - spanned_.low <=
      rounding * std::abs(spanned_.low - level) + square(rounding) * std::abs(level);
  return {spanned_.low,
          is_uniform ? spanned_.low + std::max(1.0, std::abs(spanned_.low) / 100) : spanned_.high};
}

void ScalarRange::archive(const Archive& to) {
  to("given", given_.low, given_.high);
  to("spanned", spanned_.low, spanned_.high);
  to("time", last_time_);
}

}  // namespace eddyline
