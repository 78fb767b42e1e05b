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

/// Whether it lies behind each of some of its tangents, but for a small share of a cell.
bool is_convex_outline(const std::vector<SurfacePoint>& outline, double cell) {
  constexpr std::size_t most_tangents = 256;
  for (std::size_t n = 0; n < outline.size(); n += 1 + outline.size() / most_tangents) {
    const auto is_ahead = [&](const SurfacePoint& other) {
      return dot(other.at - outline[n].at, outline[n].normal) > cell / 8;
    };
    if (std::ranges::any_of(outline, is_ahead)) return false;
  }
  return true;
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
      have_tips_ = have_tips_ || !tips.empty();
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
    list_[n].is_one_shape =
        !list_[n].inverted && solids.shapes.size() == 1 && solids.shapes[0].slack == 0;
    const double cell = widest_cell_near(n, list_[n].pivot);
    if (!list_[n].moves_through_grid) {
      slide_on_others_ = slide_on_others_ || !fits_ball(n, still, cell);
      continue;
    }
    constexpr double smooth_cells = 7;  // the bend of a smooth corner, with a margin
    const double radius = smooth_cells * cell;
    if (!fits_ball(n, solids, radius)) continue;
    shapes_[n].open_for = 1.1 * cell;
    if (fits_ball(n, solids, -radius)) shapes_[n].smooth_for = shapes_[n].open_for;
    constexpr double thick_cells = 2;
    list_[n].is_thick = fits_ball(n, solids, -thick_cells * cell);
    shapes_[n].is_convex = !list_[n].inverted && is_convex_outline(outline(n), cell);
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

MoversView Movers::view(std::span<const RigidMotion> motions) const {
  const auto period = [](const GridAxis& line) { return line.periodic() ? line.span() : 0; };
  return {.still = still_->view(),
          .movers = list_.data(),
          .motions = motions.data(),
          .count = count(),
          .mover_of_body = mover_of_body_.data(),
          .period = {period(grid_->x), period(grid_->y)},
          .have_tips = have_tips_};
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
