// Sizes, counts and durations as people like to read them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace eddyline {

/// "11.5 MB", in powers of 1000.
std::string format_bytes(double bytes);
/// "144,320".
std::string format_count(std::int64_t count);
/// To two digits: "140,000".
std::string format_rounded(double count);
/// "1 step", "5,800 steps".
std::string format_count(std::int64_t count, std::string_view noun);
/// To six digits, or to more where it is far larger than the differences that matter: "101325.04"
/// with a `scale` of 0.1.
std::string format_number(double value, double scale);

/// "1.3312 ± 0.0013": two digits of the error, and the mean to the same place.
std::string format_mean(double mean, double error, double scale = 0);
/// "0.42 s", "12 s", "3 min 5 s", "2 h 10 min".
std::string format_duration(double seconds);

}  // namespace eddyline
