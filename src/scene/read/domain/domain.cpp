// `domain`: the grid.
#include "scene/read/domain/domain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "grid/stretching.hpp"
#include "scene/read/sections.hpp"

namespace eddyline {
namespace {

constexpr int fewest_cells = 4;
constexpr int most_cells = 1 << 18;
/// Relative; well above the rounding of a few operations and well below a cell.
constexpr double rounding = 1e-9;
/// Beyond this the scheme is far from second order, and wakes reflect from the coarse cells.
constexpr double most_growth = 1.5;

std::string_view key_of(Axis axis) {
  return axis == Axis::x ? "x" : "y";
}

int checked_count(const Value& cell_size, double cells, ValueRange range) {
  if (cells < fewest_cells || cells > most_cells) {
    cell_size.fail(fmt::format("gives {:.9g} cells over a length of {:g}; there must be {} to {}",
                               cells, range.high - range.low, fewest_cells, most_cells));
  }
  return static_cast<int>(cells);
}

double read_growth(const Section& refine) {
  const auto given = refine.find("growth");
  if (!given) return usual_growth;
  const double growth = given->number();
  if (growth <= 1 || growth > most_growth) {
    given->fail(
        fmt::format("must be above 1 and at most {}: {} makes each cell 5% wider than the last",
                    most_growth, usual_growth));
  }
  return growth;
}

GridAxis read_stretched_axis(const Value& fine, ValueRange range, const Value& cell_size,
                             double growth) {
  const auto [from, to] = fine.range();
  const double slack = rounding * (range.high - range.low);
  const Stretching stretching{std::max(from, range.low), std::min(to, range.high),
                              cell_size.positive(), growth};
  if (from < range.low - slack || to > range.high + slack || stretching.to <= stretching.from) {
    fine.fail(fmt::format("must lie within the domain, from {:g} to {:g}", range.low, range.high));
  }
  if (to - from < stretching.cell_size * (1 - rounding)) {
    fine.fail(fmt::format("must be at least one cell long, which is {:g}", stretching.cell_size));
  }
  checked_count(cell_size, count_cells(range.low, range.high, stretching), range);
  return stretched_axis(range.low, range.high, stretching);
}

GridAxis read_cells(const Section& domain, Axis axis, ValueRange range) {
  const auto refine = domain.find("refine");
  if (domain.one_of({"cells", "cell_size"}) == 0) {
    if (refine) refine->fail("needs cell_size, the size of the fine cells, in place of cells");
    const Value cells = domain["cells"].pair("[nx, ny]")[static_cast<int>(axis)];
    return {range.low, range.high, cells.integer(fewest_cells, most_cells)};
  }
  const Value cell_size = domain["cell_size"];
  if (refine) {
    const Section box(*refine, {"x", "y", "growth"});
    if (!box.find("x") && !box.find("y")) refine->fail("needs x or y: where the cells are fine");
    if (const auto fine = box.find(key_of(axis))) {
      return read_stretched_axis(*fine, range, cell_size, read_growth(box));
    }
  }
  const double cells = count_cells(range.high - range.low, cell_size.positive());
  return {range.low, range.high, checked_count(cell_size, cells, range)};
}

GridAxis read_axis(const Section& domain, Axis axis) {
  const Value extent = domain[key_of(axis)];
  const ValueRange range = extent.range();
  GridAxis result = read_cells(domain, axis, range);
  if (result.smallest_width() < rounding * std::max(std::abs(range.low), std::abs(range.high))) {
    extent.fail("lies so far from zero that its cells are lost in rounding; move it nearer");
  }
  return result;
}

}  // namespace

void read_domain(const Value& value, Setup& setup) {
  const Section domain(value, {"x", "y", "cells", "cell_size", "refine", "axisymmetric"});
  setup.flow.grid = {read_axis(domain, Axis::x), read_axis(domain, Axis::y)};
  const auto axisymmetric = domain.find("axisymmetric");
  setup.flow.grid.axisymmetric = axisymmetric && axisymmetric->flag();
  if (setup.flow.grid.axisymmetric && setup.flow.grid.y.low() < 0)
    domain["y"].fail("is the radius in an axisymmetric domain, so it cannot start below 0");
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
