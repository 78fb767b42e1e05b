#include "geometry/footprint.hpp"

#include "compute/patch_mask.hpp"

namespace eddyline {
namespace {

Box footprint(const Grid& grid, const PlacedShape& shape) {
  constexpr int margin = 5;  // a sealed corner, the cells around it, and the widest stencil
  const auto [low, high] = shape.bounds;
  const Box cells{{grid.x.cell_at(low.x), grid.y.cell_at(low.y)},
                  {grid.x.cell_at(high.x) + 1, grid.y.cell_at(high.y) + 1}};
  return cells.grown(margin).within(grid.corners());
}

Box hull(Box a, Box b) {
  if (a.empty()) return b;
  return {{lesser(a.begin.i, b.begin.i), lesser(a.begin.j, b.begin.j)},
          {greater(a.end.i, b.end.i), greater(a.end.j, b.end.j)}};
}

}  // namespace

std::vector<Box> footprints(const Grid& grid, const Solids& solids, int bodies) {
  std::vector<Box> boxes(bodies);
  for (const PlacedShape& shape : solids.shapes) {
    boxes[shape.body] = hull(boxes[shape.body], footprint(grid, shape));
  }
  return boxes;
}

Box geometry_window(const Grid& grid, const Solids& solids) {
  if (!grid.uniform()) return grid.corners();
  Box all;
  for (const PlacedShape& shape : solids.shapes) all = hull(all, footprint(grid, shape));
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
