#include "output/chart_axis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace eddyline {
namespace {

/// Within these, no sum or quotient below leaves the doubles.
constexpr double largest = 1e300;
constexpr double smallest = 1e-290;

int exponent_of(double value) {
  return static_cast<int>(std::floor(std::log10(value) + 1e-9));
}

/// All labels of an axis have the same form, which tells multiples of `step` apart.
std::string label(double value, double step, double greatest) {
  if (value == 0) return "0";
  const int last = exponent_of(step);
  const int first = exponent_of(greatest);
  const std::string sign = value < 0 ? "−" : "";
  if (first < 6 && last > -6) {
    return fmt::format("{}{:.{}f}", sign, std::abs(value), std::max(-last, 0));
  }
  return fmt::format("{}{:.{}f}e{}", sign, std::abs(value) / std::pow(10, first),
                     std::max(first - last, 0), first);
}

}  // namespace

ChartAxis::ChartAxis(ValueRange range, double margin) {
  const double low = std::clamp(range.low, -largest, largest);
  const double high = std::clamp(range.high, low, largest);
  const double size = std::max(std::abs(low), std::abs(high));
  const double least_span = size < smallest ? 2 : size / 1000;
  const double more = std::max((least_span - (high - low)) / 2, margin * (high - low));
  low_ = low - more;
  high_ = high + more;
}

std::vector<std::pair<double, std::string>> ChartAxis::ticks() const {
  constexpr double most_intervals = 6.5;
  const double least = (high_ - low_) / most_intervals;
  const double power = std::pow(10, exponent_of(least));
  double step = 10 * power;
  for (const double factor : {5, 2, 1}) {
    if (factor * power >= least) step = factor * power;
  }
  constexpr double rounding = 1e-9;  // so that a tick at an end is kept
  const auto first = static_cast<int>(std::ceil(low_ / step - rounding));
  const auto last = static_cast<int>(std::floor(high_ / step + rounding));
  const double greatest = step * std::max(std::abs(first), std::abs(last));
  std::vector<std::pair<double, std::string>> ticks;
  for (int n = first; n <= last; ++n) ticks.emplace_back(n * step, label(n * step, step, greatest));
  return ticks;
}

}  // namespace eddyline
