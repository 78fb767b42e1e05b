#include "flow/scalars/conduction/materials.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace eddyline {

Materials::Materials(const std::vector<Body>& bodies, const std::vector<bool>& wanted,
                     const Grid& grid)
    : grid_(&grid) {
  std::vector<double> sizes;
  for (int n = 0; const Body& body : bodies) {
    solids_.emplace_back(std::vector{body}, grid);
    sizes.push_back(body.inverted ? HUGE_VAL : area_of(body.shape));
    if (const Box own = cells_near(n); wanted[n] && !own.empty()) {
      if (box_.empty()) box_ = own;
      box_ = {{lesser(box_.begin.i, own.begin.i), lesser(box_.begin.j, own.begin.j)},
              {greater(box_.end.i, own.end.i), greater(box_.end.j, own.end.j)}};
    }
    ++n;
  }
  covers_.assign(box_.extent().count(), fluid);
  std::vector<int> order(bodies.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int body) { return sizes[body]; });
  for (const int body : order) lay(body);
}

Box Materials::cells_near(int body) const {
  if (solids_[body].empty()) return {};
  const auto [low, high] = solids_[body].bounds;
  Box box = Box{{grid_->x.cell_at(low.x), grid_->y.cell_at(low.y)},
                {grid_->x.cell_at(high.x) + 1, grid_->y.cell_at(high.y) + 1}}
                .grown(2);
  for (const Axis axis : {Axis::x, Axis::y}) {
    const GridAxis& line = (*grid_)[axis];
    if (!line.periodic() || (box.begin[axis] > 0 && box.end[axis] < line.cells())) continue;
    box.begin[axis] = 0;
    box.end[axis] = line.cells();
  }
  return box.within(grid_->cells());
}

void Materials::lay(int body) {
  const Box box = cells_near(body).within(box_);
  const SolidsView solid = solids_[body].view();
  for (Index cell = box.begin; cell.j < box.end.j; ++cell.j) {
    for (cell.i = box.begin.i; cell.i < box.end.i; ++cell.i) {
      if (covers_[offset_of(cell)] != fluid) continue;
      const double reach = 1.6 * std::hypot(grid_->x.width(cell.i), grid_->y.width(cell.j));
      const double distance = solid.within(point_at(cell, {0.5, 0.5}), 2 * reach).distance;
      if (distance < -reach / 3) {
        covers_[offset_of(cell)] = body;
      } else if (distance < reach) {
        walls_[offset_of(cell)].push_back(body);
      }
    }
  }
}

const std::vector<int>& Materials::walls_near(Index cell) const {
  static const std::vector<int> none;
  const auto found = box_.contains(cell) ? walls_.find(offset_of(cell)) : walls_.end();
  return found == walls_.end() ? none : found->second;
}

Point Materials::point_at(Index cell, Point share) const {
  return {grid_->x.edge(cell.i) + share.x * grid_->x.width(cell.i),
          grid_->y.edge(cell.j) + share.y * grid_->y.width(cell.j)};
}

int Materials::body_at(Index cell, Point share) const {
  if (!box_.contains(cell)) return fluid;
  const double width = lesser(grid_->x.width(cell.i), grid_->y.width(cell.j));
  const double rounding = 1e-7 * width;  // so that bodies that abut have no fluid between them
  for (const int body : walls_near(cell)) {
    if (solids_[body].view().within(point_at(cell, share), width / 16).distance <= rounding)
      return body;
  }
  return covers_[offset_of(cell)];
}

std::vector<MaterialRun> Materials::trace(Index cell, Point from, Point to, Index other_cell,
                                          Point beside) const {
  constexpr int samples = 12;  // which find a sheet that is a twelfth of a cell thick
  constexpr int bisections = 20;
  const auto bodies_at = [&](double share) {
    const Point way = (to - from) * clamped(share, inset, 1 - inset);
    const int own = body_at(cell, from + way);
    return std::pair{
        own, other_cell == cell && beside == from ? own : body_at(other_cell, beside + way)};
  };
  std::vector<MaterialRun> runs{{.bodies = bodies_at(0)}};
  if (walls_near(cell).empty() && walls_near(other_cell).empty()) return runs;
  for (int n = 1; n <= samples; ++n) {
    const double end = static_cast<double>(n) / samples;
    const std::pair<int, int> bodies = bodies_at(end);
    while (bodies != runs.back().bodies) {
      double low = greater(end - 1.0 / samples, runs.back().from);
      double high = end;
      for (int step = 0; step < bisections; ++step)
        (bodies_at((low + high) / 2) == runs.back().bodies ? low : high) = (low + high) / 2;
      runs.back().to = high;
      runs.push_back({.from = high, .bodies = bodies_at(high)});
    }
  }
  return runs;
}

}  // namespace eddyline
