#include "run/check/resolution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <variant>

#include "flow/scalars/scalar_layout.hpp"
#include "geometry/bounds.hpp"
#include "geometry/moving/placement.hpp"
#include "geometry/solid/outlines.hpp"
#include "grid/degree.hpp"
#include "run/check/wall_cells.hpp"
#include "run/recorders/through_flow.hpp"
#include "run/units.hpp"
#include "setup/derived/open_flow.hpp"

namespace eddyline {
namespace {

/// With fewer along its longer side, a body has no shape to speak of.
constexpr double fewest_cells_on_body = 8;
/// A laminar layer reaches 99% of the stream's speed at about 5·L/√Re (Blasius).
constexpr double layer_thickness = 5;
/// With fewer across that, the wall's friction and the place where the flow separates are guesses.
constexpr double fewest_cells_in_layer = 4;

/// Where a body goes by its path, and by what a run has found.
std::vector<Coordinates> displacements_of(const Body& body, double end, const Findings* found) {
  constexpr int looks = 211;  // a prime, to meet no period's zeros
  std::vector<Coordinates> all(looks);
  for (int look = 0; look < looks; ++look) {
    for (std::size_t n = 0; n < body.movement.paths.size(); ++n)
      all[look].at(n) = body.movement.paths.at(n).value_or(0)(0, 0, end * (look + 1) / looks);
    all[look][turning] *= degree;
  }
  if (found == nullptr || !body.movement.is_mounted()) return all;
  const auto summary = std::ranges::find(found->bodies, body.name, &BodySummary::name);
  if (summary == found->bodies.end() || !summary->displacement) return all;
  const auto& [x, y, angle] = *summary->displacement;
  all.insert(all.end(), {{x.min, y.min, angle.min * degree}, {x.max, y.max, angle.max * degree}});
  return all;
}

double wall_area(const Body& body, const Grid& grid) {
  constexpr double edges_across = 32;
  double sum = 0;
  for (const Loop& loop : loops_of(body, length(bounds_of(body).size()) / edges_across)) {
    for (Point before = loop.back(); const Point at : loop) {
      if (squared_distance(grid.bounds(), at) == 0)
        sum += length(at - before) * grid.depth((at.y + before.y) / 2);
      before = at;
    }
  }
  return sum;
}

/// A wall at which a scalar has a condition.
struct HeatedWall {
  std::string name;
  double area = 0;
  double cell = 0;
  const Body* body = nullptr;
};

std::vector<HeatedWall> heated_walls(const FlowSetup& flow, const Scalar& scalar) {
  std::vector<HeatedWall> walls;
  for (const Boundary& boundary : flow.boundaries) {
    const bool is_wall = boundary.type == BoundaryType::wall || boundary.type == BoundaryType::slip;
    if (!is_wall || condition_on(scalar, boundary) == ScalarCondition{}) continue;
    walls.push_back(
        {boundary.name, area_of(boundary, flow.grid), cell_across_layer(boundary.side, flow.grid)});
  }
  for (const Body& body : flow.bodies) {
    if (!scalar.bodies.contains(body.name)) continue;
    if (const std::optional<Point> cells = cells_at(body, flow.grid))
      walls.push_back(
          {body.name, wall_area(body, flow.grid), cell_across_layer(body, *cells), &body});
  }
  return walls;
}

}  // namespace

std::optional<std::string> thin_layer_warning(const Setup& setup, double speed) {
  const FlowSetup& flow = setup.flow;
  const double reynolds = speed * setup.reference.length / flow.fluid.viscosity;
  const Body* coarsest = nullptr;
  double size = has_walls(flow) ? flow.grid.smallest_width() : 0;
  for (const Body& body : flow.bodies) {
    const std::optional<Point> cells = cells_at(body, flow.grid);
    if (!cells || cell_across_layer(body, *cells) <= size) continue;
    size = cell_across_layer(body, *cells);
    coarsest = &body;
  }
  const double layer = layer_thickness * setup.reference.length / std::sqrt(reynolds);
  if (layer >= fewest_cells_in_layer * size * nearly) return std::nullopt;
  const double most = std::floor(reynolds * square(layer / size / fewest_cells_in_layer));
  return fmt::format(
      "{} for a Reynolds number of {:.0f}: boundary layers are only {:.2g} "
      "cells thick, so forces and small eddies are rough. {}{}.",
      coarse_grid_warning, reynolds, layer / size,
      finer_grid(flow.grid, coarsest, size, layer / fewest_cells_in_layer),
      most >= 1 ? fmt::format(", or keep the Reynolds number below {:.0f}", most) : "");
}

std::optional<std::string> small_body_warning(const FlowSetup& flow) {
  const Body* smallest = nullptr;
  double fewest = fewest_cells_on_body;
  int count = 0;
  for (const Body& body : flow.bodies) {
    const std::optional<Point> size = cells_at(body, flow.grid);
    if (!size) continue;
    const double cells = grain_size(body.shape) / std::max(size->x, size->y);
    if (cells >= fewest_cells_on_body * nearly) continue;
    ++count;
    if (cells >= fewest * nearly) continue;
    fewest = cells;
    smallest = &body;
  }
  if (smallest == nullptr) return std::nullopt;
  const double grain = grain_size(smallest->shape);
  return fmt::format(
      "{} for '{}': it is only {:.2g} cells across, so the force on it is "
      "rough. {}, or make it larger.{}",
      coarse_grid_warning, smallest->name, fewest,
      finer_grid(flow.grid, smallest, grain / fewest, grain / fewest_cells_on_body),
      count > 1 ? fmt::format(" In all, {} bodies have fewer than {} cells.", format_count(count),
                              fewest_cells_on_body)
                : "");
}

std::optional<std::string> path_warning(const FlowSetup& flow, const Findings* found) {
  constexpr double most_cell_growth = 1.5;
  if (flow.grid.uniform()) return std::nullopt;
  for (const Body& body : flow.bodies) {
    if (body.inverted || wall_motion_of(body) != WallMotion::moving) continue;
    const std::optional<Point> start = cells_at(body, flow.grid);
    if (!start) continue;
    double growth = 1;
    for (const Coordinates& by : displacements_of(body, flow.time.end, found)) {
      if (!std::isfinite(by[0] + by[1] + by[turning])) continue;
      const Point cells =
          cells_at(tight_bounds_of(displaced(body, by)), flow.grid).value_or(*start);
      growth = std::max({growth, cells.x / start->x, cells.y / start->y});
    }
    if (growth <= most_cell_growth) continue;
    return fmt::format(
        "{} along the path of '{}': it leaves the fine cells for ones that are {:.2g} times as "
        "large, so the force on it is rough there. Extend domain.refine over its path.",
        coarse_grid_warning, body.name, growth);
  }
  return std::nullopt;
}

std::optional<std::string> scalar_layer_warning(const FlowSetup& flow, const Findings& found) {
  // Of the thickness over which the gradient at the wall would span the scalar's whole range.
  constexpr double fewest_cells = 2;
  double fewest = fewest_cells;
  std::optional<std::string> warning;
  for (std::size_t n = 0; const ScalarSummary& summary : found.scalars) {
    const Scalar& scalar = flow.scalars[n++];
    if (scalar.is_swirl) continue;
    for (const HeatedWall& wall : heated_walls(flow, scalar)) {
      const auto rate = std::ranges::find(summary.rates, wall.name, &NamedStatistics::name);
      if (rate == summary.rates.end() || summary.spread == 0 || wall.area == 0) continue;
      const double layer =
          scalar.diffusivity * summary.spread * wall.area / std::abs(rate->statistics.mean);
      if (layer >= fewest * wall.cell) continue;
      fewest = layer / wall.cell;
      // An unresolved layer seems thicker than it is, so the advice goes well beyond it.
      warning = fmt::format(
          "{} for {} at '{}': its layer there is under {} cells thick, so its rate or its value "
          "at the wall is rough. {}.",
          coarse_grid_warning, scalar.name, wall.name, fewest_cells,
          finer_grid(flow.grid, wall.body, wall.cell,
                     std::max(layer / (2 * fewest_cells), wall.cell / 8)));
    }
  }
  return warning;
}

}  // namespace eddyline
