#include "geometry/moving/movers.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "compute/patch_mask.hpp"
#include "geometry/moving/placement.hpp"
#include "geometry/periodic.hpp"
#include "geometry/solid/blunting.hpp"
#include "geometry/solid/outlines.hpp"

namespace eddyline {
namespace {

constexpr int cells_felt = 4;     // as for a body at rest
constexpr int cells_beyond = 4;   // two for sealing thin walls, and two for λ
constexpr int ghost_corners = 8;  // more than the geometry has

/// The cell that holds a coordinate, counting on through the periods.
int unwrapped_cell(const GridAxis& line, double at) {
  const double periods = line.periodic() ? std::floor((at - line.low()) / line.span()) : 0;
  return line.cell_at(at - periods * line.span()) + static_cast<int>(periods) * line.cells();
}

/// Cells grow outwards, so the widest near an interval is at one of its ends.
double widest_near(const GridAxis& line, double low, double high) {
  const auto width = [&](double at, int aside) {
    return line.width(wrapped(unwrapped_cell(line, at), line.cells()) + aside);
  };
  return std::max(width(low, -cells_felt), width(high, cells_felt));
}

/// One range of corners, or two across a periodic side.
std::vector<std::pair<int, int>> ranges_under(const GridAxis& line, double low, double high) {
  const int corners = line.cells() + 1;
  if (high - low >= line.span() && line.periodic()) return {{0, corners}};
  const double shift = line.periodic() ? line.span() * std::floor(low / line.span()) : 0;
  const int first = unwrapped_cell(line, low - shift) - cells_beyond;
  const int count = unwrapped_cell(line, high - shift) + 2 + cells_beyond - first;
  if (!line.periodic()) return {{std::max(first, 0), std::min(first + count, corners)}};
  if (count >= line.cells()) return {{0, corners}};
  const int begin = wrapped(first, line.cells());
  if (begin + count <= line.cells()) return {{begin, begin + count}};
  return {{0, begin + count - line.cells()}, {begin, corners}};
}

/// Calls visit(place, box) for each tile of a size that has a part of those corners.
template <class Visit>
void for_each_tile_under(Bounds bounds, const Grid& grid, Extent tile, const Visit& visit) {
  for (const auto& [bottom, top] : ranges_under(grid.y, bounds.low.y, bounds.high.y)) {
    for (const auto& [left, right] : ranges_under(grid.x, bounds.low.x, bounds.high.x)) {
      for (int j = bottom / tile.ny * tile.ny; j < top; j += tile.ny) {
        for (int i = left / tile.nx * tile.nx; i < right; i += tile.nx) {
          const Box whole{{i, j}, {i + tile.nx, j + tile.ny}};
          visit(whole, whole.within({{left, bottom}, {right, top}}));
        }
      }
    }
  }
}

}  // namespace

Grid grid_around(const Body& body, const Grid& grid) {
  constexpr double most_cells = 1 << 20;
  const double cell = grid.smallest_width();
  const Bounds bounds = grown(bounds_of(body), cells_felt * cell);
  const auto line = [&](Axis axis) {
    const double cells = std::min(std::ceil(bounds.size()[axis] / cell), most_cells);
    return GridAxis(bounds.low[axis], bounds.high[axis], static_cast<int>(cells));
  };
  return {line(Axis::x), line(Axis::y)};
}

Movers::Movers(const std::vector<Body>& bodies, const Grid& grid, const Solids& still)
    : bodies_(&bodies), grid_(&grid), still_(&still), mover_of_body_(bodies.size(), -1) {
  std::optional<BluntBodies> blunt;
  for (int number = 0; number < std::ssize(bodies); ++number) {
    const Body& body = bodies[number];
    if (wall_motion_of(body) == WallMotion::at_rest) continue;
    const bool moves_through_grid = wall_motion_of(body) == WallMotion::moving;
    const Grid own = grid_around(body, grid);
    const Bounds bounds = tight_bounds_of(body);
    Shapes& shapes = shapes_.emplace_back(Shapes{
        Solids({}, own), {bounds.low - body.pivot, bounds.high - body.pivot}, reach_of(body), {}});
    if (moves_through_grid) {
      if (!blunt) blunt.emplace(bodies, grid);
      std::vector<Tip> tips = blunt->tips;
      std::erase_if(tips, [&](const Tip& tip) { return tip.body != number; });
      shapes.solids = {{blunt->bodies[number]}, own, tips};
      shapes.solids.bin_edges(grid.smallest_width(), cells_felt * grid.smallest_width());
    }
    for (const auto& loop : wetted_surface({body}, 0, own, Solids({body}, own))) {
      for (const SurfacePoint& point : loop)
        shapes.outline.emplace_back(point).at = point.at - body.pivot;
    }
    mover_of_body_[number] = count();
    list_.push_back({number,
                     moves_through_grid,
                     body.inverted,
                     body.movement.glide.has_value(),
                     body.pivot,
                     {}});
  }
  for (int n = 0; n < count(); ++n) {
    const Solids& solids = shapes_[n].solids;
    list_[n].solids = solids.view();
    const double cell = widest_cell_near(n, list_[n].pivot);
    if (!list_[n].moves_through_grid) {
      slide_on_others_ = slide_on_others_ || !fits_ball(n, still, cell);
      continue;
    }
    constexpr double smooth_cells = 7;  // the bend of a smooth corner, with a margin
    const double radius = smooth_cells * cell;
    if (fits_ball(n, solids, radius) && fits_ball(n, solids, -radius))
      shapes_[n].smooth_for = 1.1 * cell;
  }
}

double Movers::widest_cell_near(int mover, Point pivot) const {
  const Bounds all = grown({pivot, pivot}, reach(mover));
  return std::max(widest_near(grid_->x, all.low.x, all.high.x),
                  widest_near(grid_->y, all.low.y, all.high.y));
}

/// Against every point of its walls as drawn: in the fluid, or for a negative radius in the solid.
bool Movers::fits_ball(int mover, const Solids& solids, double radius) const {
  return std::ranges::all_of(outline(mover), [&](const SurfacePoint& point) {
    const Point center = list_[mover].pivot + point.at + point.normal * radius;
    const Point at = list_[mover].moves_through_grid ? center : brought_inside(center, *grid_);
    return solids.view().within(at, std::abs(radius)).distance / radius > 0.97;
  });
}

bool Movers::are_smooth(std::span<const RigidMotion> motions) const {
  for (int mover = 0; mover < count(); ++mover) {
    if (widest_cell_near(mover, motions[mover].pivot) > shapes_[mover].smooth_for) return false;
  }
  return still_->empty();
}

RigidMotion Movers::motion(int mover, const BodyState& state) const {
  const auto [x, y, angle] = state.displacement;
  RigidMotion motion{list_[mover].pivot + Point{x, y},
                     {std::cos(angle), std::sin(angle)},
                     {state.velocity[0], state.velocity[1]},
                     state.velocity[turning],
                     {{-SolidsView::any_depth, -SolidsView::any_depth},
                      {SolidsView::any_depth, SolidsView::any_depth}}};
  if (list_[mover].inverted) return motion;

  const Shapes& shapes = shapes_[mover];
  const Point center = turned(shapes.bounds.center(), motion.direction);
  const Point half = shapes.bounds.size() * 0.5;
  const Point slant{std::abs(motion.direction.x), std::abs(motion.direction.y)};
  const Point radii{dot(half, slant), dot(half, {slant.y, slant.x})};
  for (const Axis axis : {Axis::x, Axis::y}) {
    const double low = motion.pivot[axis] + std::max(center[axis] - radii[axis], -shapes.reach);
    const double high = motion.pivot[axis] + std::min(center[axis] + radii[axis], shapes.reach);
    const double margin = cells_felt * widest_near((*grid_)[axis], low, high);
    motion.felt.low[axis] = low - margin;
    motion.felt.high[axis] = high + margin;
  }
  return motion;
}

bool Movers::come_near_others(std::span<const RigidMotion> motions) const {
  const MoverTree tree(view(motions).tree(), motions);
  for (int mover = 0; mover < count(); ++mover) {
    if (list_[mover].moves_through_grid && is_near_others(mover, view(motions).with(tree)))
      return true;
  }
  return false;
}

/// A quick test, by its bounds and by the circle that it turns in.
bool Movers::is_far_from_others(int mover, const MoversView& view, double near) const {
  const RigidMotion& motion = view.motions[mover];
  const Bounds domain = grid_->bounds();
  for (const Axis axis : {Axis::x, Axis::y}) {
    const bool is_inside =
        motion.felt.low[axis] > domain.low[axis] && motion.felt.high[axis] < domain.high[axis];
    if (!is_inside && (!(*grid_)[axis].periodic() || !still_->empty())) return false;
  }
  bool is_far = true;
  view.tree().visit(motion.felt, [&](int other) {
    if (other == mover || !list_[other].moves_through_grid) return;
    const double apart = length(view.arm_to(other, motion.pivot));
    if (list_[other].inverted || apart < reach(mover) + reach(other) + near) is_far = false;
  });
  const double radius = reach(mover) + near;
  return is_far &&
         view.still.within(brought_inside(motion.pivot, *grid_), radius).distance >= radius;
}

bool Movers::is_near_others(int mover, const MoversView& view) const {
  constexpr double cells_apart = 2.5;  // a diagonal, and the points' spacing
  const RigidMotion& motion = view.motions[mover];
  const Bounds domain = grid_->bounds();
  const double near = cells_apart * widest_cell_near(mover, motion.pivot);
  for (const Axis axis : {Axis::x, Axis::y}) {
    const GridAxis& line = (*grid_)[axis];
    if (line.periodic() && !list_[mover].inverted && motion.felt.size()[axis] >= line.span())
      return true;  // to its own image
  }
  const auto clearance = [&](Point at, double limit) {
    at = brought_inside(at, *grid_);
    double least = view.still.within(at, limit).distance;
    view.tree().visit({at, at}, [&](int other) {
      if (other != mover && list_[other].moves_through_grid)
        least = std::min(least, view.distance_to(other, at, limit));
    });
    for (const Axis axis : {Axis::x, Axis::y}) {
      if ((*grid_)[axis].periodic()) continue;
      least = std::min({least, at[axis] - domain.low[axis], domain.high[axis] - at[axis]});
    }
    return least;
  };
  if (is_far_from_others(mover, view, near)) return false;
  // Others are known only as far as they are felt, which is a little beyond `near`.
  const double limit = near * cells_felt / cells_apart;
  const Point* looked = nullptr;
  double spare = 0;
  for (const SurfacePoint& point : shapes_[mover].outline) {
    const Point& arm = point.at;
    if (looked != nullptr && length(arm - *looked) < spare) continue;
    spare = clearance(motion.pivot + turned(arm, motion.direction), limit) - near;
    if (spare < 0) return true;
    looked = &arm;
  }
  return false;
}

MoversView Movers::view(std::span<const RigidMotion> motions) const {
  const auto period = [](const GridAxis& line) { return line.periodic() ? line.span() : 0; };
  return {still_->view(), list_.data(),          motions.data(),
          count(),        mover_of_body_.data(), {period(grid_->x), period(grid_->y)}};
}

std::vector<Box> boxes_under(Bounds bounds, const Grid& grid) {
  std::vector<Box> boxes;
  for_each_tile_under(bounds, grid, {PatchMask::width, PatchMask::height},
                      [&](Box /*whole*/, Box part) { boxes.push_back(part); });
  return boxes;
}

std::vector<Box> patches_under(std::span<const Bounds> all, const Grid& grid) {
  std::vector<Box> patches;
  for (const Bounds bounds : all) {
    for_each_tile_under(bounds, grid, {PatchMask::width, PatchMask::height},
                        [&](Box whole, Box /*part*/) { patches.push_back(whole); });
  }
  std::ranges::sort(patches, {}, [](Box box) { return std::pair(box.begin.j, box.begin.i); });
  patches.erase(std::ranges::unique(patches).begin(), patches.end());
  for (Box& patch : patches) {
    for (const Axis axis : {Axis::x, Axis::y}) {
      const int corners = grid.corners().end[axis];
      if (patch.begin[axis] == 0) patch.begin[axis] = -ghost_corners;
      if (patch.end[axis] >= corners) patch.end[axis] = corners + ghost_corners;
    }
  }
  return patches;
}

}  // namespace eddyline
