// A function of a positive number, from a table.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "compute/portable.hpp"

namespace eddyline {

/// The leading bits of a float space its rows about evenly in the logarithm of the argument.
template <class Real>
struct LogTable {
  static constexpr unsigned shift = 17;  ///< It leaves 64 rows for each power of two.
  static constexpr int rows = (255 << (23 - shift)) + 1;

  const Real* table;

  /// It calls the function with rising arguments, from 0 to infinity.
  template <class Function>
  static std::vector<Real> tabulate(Function function) {
    std::vector<Real> values(rows);
    for (std::uint32_t row = 0; Real& value : values)
      value = static_cast<Real>(function(double{std::bit_cast<float>(row++ << shift)}));
    return values;
  }

  [[nodiscard]] EDDY_KERNEL Real at(Real argument) const {
    constexpr std::uint32_t rest = (1U << shift) - 1;
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(argument));
    const int row = lesser(static_cast<int>(bits >> shift), rows - 2);
    const Real share = static_cast<Real>(static_cast<int>(bits & rest)) / (rest + 1);
    return table[row] + share * (table[row + 1] - table[row]);
  }
};

}  // namespace eddyline
