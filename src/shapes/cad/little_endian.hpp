// The numbers in binary DXF and STL files.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include "shapes/shape_error.hpp"

namespace eddyline::cad {

/// Removes so many bytes from the start of `bytes`. Throws ShapeError if there are too few.
inline std::string_view take_bytes(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size()) throw ShapeError("the file is cut short");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

template <class Number>
Number take_little_endian(std::string_view& bytes) {
  static_assert(std::endian::native == std::endian::little);
  std::array<char, sizeof(Number)> taken{};
  take_bytes(bytes, taken.size()).copy(taken.data(), taken.size());
  return std::bit_cast<Number>(taken);
}

}  // namespace eddyline::cad
