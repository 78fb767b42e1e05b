#include "run/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace eddyline {

std::string format_bytes(double bytes) {
  constexpr std::array units{"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
  std::size_t unit = 0;
  for (; bytes >= 999.5 && unit + 1 < units.size(); ++unit) bytes /= 1000;
  return fmt::format("{:.3g} {}", bytes, units.at(unit));
}

std::string format_count(std::int64_t count) {
  if (count < 1000) return fmt::format("{}", count);
  return fmt::format("{},{:03}", format_count(count / 1000), count % 1000);
}

std::string format_rounded(double count) {
  const double unit = std::pow(10, std::floor(std::log10(count)) - 1);
  return format_count(std::llround(std::min(std::round(count / unit) * unit, 1e18)));
}

std::string format_count(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", format_count(count), noun, count == 1 ? "" : "s");
}

std::string format_number(double value, double scale) {
  constexpr int most_extra = 8;
  const double excess = scale > 0 && std::isnormal(value) ? std::log10(std::abs(value) / scale) : 0;
  const int extra = static_cast<int>(std::clamp<double>(excess - 1, 0, most_extra));
  return fmt::format("{:.{}g}", value + 0.0, 6 + extra);  // the sum turns -0 into 0
}

std::string format_mean(double mean, double error, double scale) {
  if (!std::isnormal(error)) return format_number(mean, scale);
  const int decimals = 1 - static_cast<int>(std::floor(std::log10(error)));
  if (decimals < 0 || decimals > 8)
    return fmt::format("{} ± {:.2g}", format_number(mean, scale), error);
  const double rounded = std::round(mean * std::pow(10, decimals)) / std::pow(10, decimals);
  return fmt::format("{0:.{2}f} ± {1:.{2}f}", rounded + 0.0, error, decimals);
}

std::string format_duration(double seconds) {
  if (seconds < 0.995) return fmt::format("{:.2f} s", seconds);
  if (seconds < 9.95) return fmt::format("{:.1f} s", seconds);
  const auto in_two_units = [](double count, double ratio, const char* large, const char* small) {
    return fmt::format("{:.0f} {} {:.0f} {}", std::floor(count / ratio), large,
                       std::fmod(count, ratio), small);
  };
  const double whole_seconds = std::round(seconds);
  const double minutes = std::round(seconds / 60);
  if (whole_seconds < 60) return fmt::format("{:.0f} s", whole_seconds);
  if (whole_seconds < 60 * 60) return in_two_units(whole_seconds, 60, "min", "s");
  if (minutes < 48 * 60) return in_two_units(minutes, 60, "h", "min");
  return in_two_units(std::round(minutes / 60), 24, "days", "h");
}

}  // namespace eddyline
