#include "simulation/steady/resampling.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "grid/bilinear.hpp"

namespace eddyline {
namespace {

/// Whether each axis has the values of a list's part on its edges, or else at its centres.
PerAxis<bool> staggering_of(int part) {
  return {part == 0, part == 1};
}

Extent extent_of(int part, const Grid& grid) {
  const auto [x, y] = staggering_of(part);
  return {grid.x.cells() + (x ? 1 : 0), grid.y.cells() + (y ? 1 : 0)};
}

GridAxis coarsened(const GridAxis& line, int fewest) {
  const int cells = std::max(divide_up(line.cells(), 2), std::min(line.cells(), fewest));
  if (line.uniform()) return {line.low(), line.high(), cells, line.periodic()};
  std::vector<double> edges;
  for (int n = 0; n <= cells; ++n) {
    const double place = static_cast<double>(n) * line.cells() / cells;
    const auto edge = static_cast<int>(place);
    edges.push_back(std::lerp(line.edge(edge), line.edge(edge + 1), place - edge));
  }
  return GridAxis(edges, line.periodic());
}

/// The last half cell before a side is extrapolated.
std::vector<Bracket> brackets_of(const GridAxis& from, const GridAxis& to, bool on_edges) {
  const auto place = [&](const GridAxis& line, int n) {
    return on_edges ? line.edge(n) : line.center(n);
  };
  const int more = on_edges ? 1 : 0;
  std::vector<Bracket> brackets;
  for (int n = 0, first = 0; n < to.cells() + more; ++n) {
    const double at = place(to, n);
    while (first + 2 < from.cells() + more && place(from, first + 1) <= at) ++first;
    brackets.push_back(
        {first, (at - place(from, first)) / (place(from, first + 1) - place(from, first))});
  }
  return brackets;
}

}  // namespace

Grid coarsened(const Grid& grid, int fewest) {
  return {coarsened(grid.x, fewest), coarsened(grid.y, fewest), grid.axisymmetric};
}

std::vector<double> joined(const StateValues& values) {
  std::vector<double> list = values.velocity.x;
  list.insert(list.end(), values.velocity.y.begin(), values.velocity.y.end());
  for (const std::vector<double>& scalar : values.scalars)
    list.insert(list.end(), scalar.begin(), scalar.end());
  return list;
}

StateValues split(const std::vector<double>& list, const Grid& grid) {
  StateValues values;
  auto begin = list.begin();
  for (int part = 0; begin != list.end(); ++part) {
    const auto end = begin + extent_of(part, grid).count();
    (part < 2 ? values.velocity[static_cast<Axis>(part)] : values.scalars.emplace_back())
        .assign(begin, end);
    begin = end;
  }
  return values;
}

std::vector<double> extended_into_bodies(const std::vector<double>& list, const Grid& grid) {
  std::vector<double> result = list;
  for (std::size_t part = 0, first = 0; first < list.size(); ++part) {
    const Extent extent = extent_of(static_cast<int>(part), grid);
    const FieldView<const double> from(&list[first], extent.nx, {});
    const FieldView<double> to(&result[first], extent.nx, {});
    for (int j = 1; j < extent.ny - 1; ++j) {
      for (int i = 1; i < extent.nx - 1; ++i) {
        if (from(i, j) != 0) continue;
        int count = 0;
        for (int n = 0; n < 9; ++n) {
          const double value = from(i + n % 3 - 1, j + n / 3 - 1);
          to(i, j) += value;
          count += value != 0 ? 1 : 0;
        }
        to(i, j) /= std::max(count, 1);
      }
    }
    first += extent.count();
  }
  return result;
}

std::vector<double> resampled(const std::vector<double>& list, const Grid& from, const Grid& to) {
  std::vector<double> result;
  std::span<const double> rest = list;
  for (int part = 0; !rest.empty(); ++part) {
    const Extent extent = extent_of(part, from);
    const FieldView<const double> values(rest.data(), extent.nx, {});
    const std::vector<Bracket> columns = brackets_of(from.x, to.x, staggering_of(part).x);
    for (const Bracket row : brackets_of(from.y, to.y, staggering_of(part).y)) {
      for (const Bracket column : columns)
        result.push_back(bilinear(column, row, [](Index /*at*/) { return true; }, values));
    }
    rest = rest.subspan(extent.count());
  }
  return result;
}

}  // namespace eddyline
