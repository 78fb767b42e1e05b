// `domain`: the grid.
#include "scene/domain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/sections.hpp"

namespace eddyline {
namespace {

constexpr int fewest_cells = 4;
constexpr int most_cells = 1 << 18;
/// Relative; well above the rounding of a few operations and well below a cell.
constexpr double rounding = 1e-9;

int cells_of_size(const Value& cell_size, ValueRange range) {
  const double span = range.high - range.low;
  const double cells = std::ceil(span / cell_size.positive() * (1 - rounding));
  if (cells < fewest_cells || cells > most_cells) {
    cell_size.fail(fmt::format("gives {:.9g} cells over a length of {:g}; there must be {} to {}",
                               cells, span, fewest_cells, most_cells));
  }
  return static_cast<int>(cells);
}

GridAxis read_axis(const Section& domain, Axis axis) {
  const Value extent = domain[axis == Axis::x ? "x" : "y"];
  const ValueRange range = extent.range();
  const int cells =
      domain.one_of({"cells", "cell_size"}) == 0
          ? static_cast<int>(domain["cells"].pair("[nx, ny]")[static_cast<int>(axis)].integer(
                fewest_cells, most_cells))
          : cells_of_size(domain["cell_size"], range);
  GridAxis result(range.low, range.high, cells);
  if (result.width(0) < rounding * std::max(std::abs(range.low), std::abs(range.high))) {
    extent.fail("lies so far from zero that its cells are lost in rounding; move it nearer");
  }
  return result;
}

}  // namespace

void read_domain(const Value& value, Setup& setup) {
  const Section domain(value, {"x", "y", "cells", "cell_size"});
  setup.flow.grid = {read_axis(domain, Axis::x), read_axis(domain, Axis::y)};
}

double slack_of(const GridAxis& axis) {
  return rounding * axis.span();
}

double read_coordinate(const Value& value, const Grid& grid, Axis axis) {
  const GridAxis& along = grid[axis];
  const double coordinate = value.number();
  for (const double end : {along.low(), along.high()}) {
    if (std::abs(coordinate - end) <= slack_of(along)) return end;
  }
  if (coordinate < along.low() || coordinate > along.high()) {
    value.fail(
        fmt::format("lies outside the domain: {} is {:.9g}, and must be from {:.9g} to {:.9g}",
                    axis == Axis::x ? 'x' : 'y', coordinate, along.low(), along.high()));
  }
  return coordinate;
}

Point read_position(const Value& value, const Grid& grid) {
  const auto [x, y] = value.pair("[x, y]");
  return {read_coordinate(x, grid, Axis::x), read_coordinate(y, grid, Axis::y)};
}

}  // namespace eddyline
