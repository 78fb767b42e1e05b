#include "grid/part_grid.hpp"

#include <utility>
#include <vector>

namespace eddyline {

Grid part_of(const Grid& grid, Box box) {
  const auto along = [&](Axis axis) -> GridAxis {
    const GridAxis& line = grid[axis];
    const int count = box.extent()[axis];
    if (count == line.cells()) return line;
    if (line.uniform()) return {line.edge(box.begin[axis]), line.edge(box.end[axis]), count};
    std::vector<double> edges;
    for (int n = box.begin[axis]; n <= box.end[axis]; ++n) edges.push_back(line.edge(n));
    return GridAxis(std::move(edges));
  };
  return {along(Axis::x), along(Axis::y), grid.axisymmetric};
}

}  // namespace eddyline
