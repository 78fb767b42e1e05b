#include "output/chart_axis.hpp"

#include <algorithm>
#include <cmath>

namespace eddyline {

ChartAxis::ChartAxis(ValueRange range, double margin) {
  // Within these, no sum or quotient of the scale leaves the doubles.
  constexpr double largest = 1e300;
  constexpr double smallest = 1e-290;
  const double low = std::clamp(range.low, -largest, largest);
  const double high = std::clamp(range.high, low, largest);
  const double size = std::max(std::abs(low), std::abs(high));
  const double least_span = size < smallest ? 2 : size / 1000;
  const double more = std::max((least_span - (high - low)) / 2, margin * (high - low));
  low_ = low - more;
  high_ = high + more;
}

std::vector<Tick> ChartAxis::ticks() const {
  // Labels with a power of ten are wide, and a phone has room for only a few.
  std::vector<Tick> ticks = round_ticks({low_, high_}, (high_ - low_) / 6.5);
  const auto is_wide = [](const Tick& tick) { return tick.label.size() > 9; };
  if (ticks.size() <= 5 || std::ranges::none_of(ticks, is_wide)) return ticks;
  return round_ticks({low_, high_}, (high_ - low_) / 5);
}

}  // namespace eddyline
