#include "geometry/cut/footprint.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "compute/patch_mask.hpp"

namespace eddyline {
namespace {

constexpr int margin = 5;  // a sealed corner, the cells around it, and the widest stencil
constexpr int tile_side = 32;

Box cells_over(const Grid& grid, Bounds bounds) {
  return {{grid.x.cell_at(bounds.low.x), grid.y.cell_at(bounds.low.y)},
          {grid.x.cell_at(bounds.high.x) + 1, grid.y.cell_at(bounds.high.y) + 1}};
}

Box hull(Box a, Box b) {
  if (a.empty()) return b;
  return {{lesser(a.begin.i, b.begin.i), lesser(a.begin.j, b.begin.j)},
          {greater(a.end.i, b.end.i), greater(a.end.j, b.end.j)}};
}

Box indices_near(const Grid& grid, Bounds bounds) {
  const Box cells = cells_over(grid, bounds);
  // A face belongs to the nearest body, which in oblong cells may be many short sides away.
  const double longest = std::max({grid.x.width(cells.begin.i), grid.x.width(cells.end.i),
                                   grid.y.width(cells.begin.j), grid.y.width(cells.end.j)});
  return hull(cells.grown(margin), cells_over(grid, grown(bounds, 2 * longest)).grown(1))
      .within(grid.corners());
}

/// What a body takes of each tile, by row and column.
using Tiles = std::map<std::pair<int, int>, Box>;

/// Adds those parts of a box that come near a solid, given by `distance(point, limit)`.
template <class Distance>
void cover(const Grid& grid, Box box, const Distance& distance, Tiles& tiles) {
  const Box wide = box.grown(margin);
  const Bounds bounds{{grid.x.edge(wide.begin.i), grid.y.edge(wide.begin.j)},
                      {grid.x.edge(wide.end.i), grid.y.edge(wide.end.j)}};
  const double radius = length(bounds.size()) / 2;
  if (distance(bounds.center(), radius) >= radius) return;

  const Index first{box.begin.i / tile_side, box.begin.j / tile_side};
  const Index more = Index{(box.end.i - 1) / tile_side, (box.end.j - 1) / tile_side} - first;
  if (more == Index{}) {
    Box& taken = tiles[{first.j, first.i}];
    taken = hull(taken, box);
    return;
  }
  const Axis axis = more.i > more.j ? Axis::x : Axis::y;
  Box before = box;
  Box after = box;
  before.end[axis] = after.begin[axis] = (first[axis] + (more[axis] + 1) / 2) * tile_side;
  cover(grid, before, distance, tiles);
  cover(grid, after, distance, tiles);
}

}  // namespace

std::vector<std::vector<Box>> footprints(const Grid& grid, const Solids& solids, int bodies) {
  const SolidsView view = solids.view();
  std::vector<Tiles> tiles(bodies);
  const auto add = [&](const auto& solid, Box box) {
    const auto distance = [&](Point at, double limit) {
      return view.distance_to(solid, at, limit, 0);
    };
    cover(grid, box, distance, tiles[solid.body]);
  };
  for (int n = 0; n < solids.solid_shapes; ++n) {
    add(solids.shapes[n], indices_near(grid, solids.shapes[n].bounds));
  }
  for (const Hollow& hollow : solids.hollows) add(hollow, grid.corners());

  std::vector<std::vector<Box>> boxes(bodies);
  for (int body = 0; body < bodies; ++body) {
    for (const auto& [place, box] : tiles[body]) boxes[body].push_back(box);
  }
  return boxes;
}

Box geometry_window(const Grid& grid, const Solids& solids, const std::vector<Box>& more) {
  if (!grid.has_equal_cells() || !solids.hollows.empty()) return grid.corners();
  Box all;
  for (const Box box : more) all = hull(all, box);
  for (const PlacedShape& shape : solids.shapes) all = hull(all, indices_near(grid, shape.bounds));
  return PatchMask::indices_in(PatchMask::patches_over(all)).within(grid.corners());
}

void cut_into_pieces(Box box, std::vector<Box>& pieces) {
  constexpr int most_indices = 1024;
  if (box.empty()) return;
  const int columns = lesser(box.extent().nx, most_indices);
  const int rows = most_indices / columns;
  for (int j = box.begin.j; j < box.end.j; j += rows) {
    for (int i = box.begin.i; i < box.end.i; i += columns) {
      pieces.push_back(box.within({{i, j}, {i + columns, j + rows}}));
    }
  }
}

}  // namespace eddyline
