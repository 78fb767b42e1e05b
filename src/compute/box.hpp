// Integer positions and ranges in two dimensions.
#pragma once

#include <cstdint>
#include <type_traits>

#include "compute/portable.hpp"

namespace eddyline {

enum class Axis : std::uint8_t { x, y };

EDDY_KERNEL constexpr Axis other(Axis axis) {
  return axis == Axis::x ? Axis::y : Axis::x;
}

/// One value for each axis.
template <class T>
struct PerAxis {
  T x{};
  T y{};

  /// So that a pair of views that write can stand in for a pair that read.
  template <class Other>
    requires(!std::is_same_v<T, Other> && std::is_convertible_v<T, Other>)
  EDDY_KERNEL constexpr operator PerAxis<Other>() const {
    return {x, y};
  }

  EDDY_KERNEL constexpr T& operator[](Axis axis) { return axis == Axis::x ? x : y; }
  EDDY_KERNEL constexpr const T& operator[](Axis axis) const { return axis == Axis::x ? x : y; }

  bool operator==(const PerAxis&) const = default;
};

struct Index {
  int i = 0;
  int j = 0;

  EDDY_KERNEL constexpr int& operator[](Axis axis) { return axis == Axis::x ? i : j; }
  EDDY_KERNEL constexpr int operator[](Axis axis) const { return axis == Axis::x ? i : j; }
  EDDY_KERNEL constexpr Index operator+(Index b) const { return {i + b.i, j + b.j}; }
  EDDY_KERNEL constexpr Index operator-(Index b) const { return {i - b.i, j - b.j}; }
  EDDY_KERNEL constexpr Index operator*(int factor) const { return {i * factor, j * factor}; }
  constexpr bool operator==(const Index&) const = default;
};

/// One step along an axis.
EDDY_KERNEL constexpr Index unit(Axis axis) {
  return axis == Axis::x ? Index{1, 0} : Index{0, 1};
}

struct Extent {
  int nx = 0;
  int ny = 0;

  EDDY_KERNEL constexpr int operator[](Axis axis) const { return axis == Axis::x ? nx : ny; }
  [[nodiscard]] EDDY_KERNEL constexpr std::int64_t count() const { return std::int64_t{nx} * ny; }
  constexpr bool operator==(const Extent&) const = default;
};

/// The indices from `begin` up to, but not including, `end`.
struct Box {
  Index begin;
  Index end;

  [[nodiscard]] EDDY_KERNEL constexpr bool empty() const {
    return end.i <= begin.i || end.j <= begin.j;
  }
  [[nodiscard]] EDDY_KERNEL constexpr Extent extent() const {
    return empty() ? Extent{} : Extent{end.i - begin.i, end.j - begin.j};
  }
  [[nodiscard]] EDDY_KERNEL constexpr bool contains(Index at) const {
    return at.i >= begin.i && at.i < end.i && at.j >= begin.j && at.j < end.j;
  }
  [[nodiscard]] EDDY_KERNEL constexpr Box grown(int margin) const {
    return {begin - Index{margin, margin}, end + Index{margin, margin}};
  }
  [[nodiscard]] EDDY_KERNEL constexpr Box within(Box limit) const {
    return {{greater(begin.i, limit.begin.i), greater(begin.j, limit.begin.j)},
            {lesser(end.i, limit.end.i), lesser(end.j, limit.end.j)}};
  }
  constexpr bool operator==(const Box&) const = default;
};

EDDY_KERNEL constexpr Box box_of(Extent extent) {
  return {{0, 0}, {extent.nx, extent.ny}};
}

/// The indices {0, 0} to {count - 1, 0}, for launches over a list.
EDDY_KERNEL constexpr Box row_of(int count) {
  return {{0, 0}, {count, 1}};
}

/// The image of `index` in [0, count) on a periodic axis.
EDDY_KERNEL constexpr int wrapped(int index, int count) {
  if (index >= 0 && index < count) return index;
  const int remainder = index % count;
  return remainder < 0 ? remainder + count : remainder;
}

}  // namespace eddyline
