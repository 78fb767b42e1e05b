#include "study/resolution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <variant>

#include "output/coefficients.hpp"
#include "study/units.hpp"

namespace eddyline {
namespace {

/// With fewer along its longer side, a body has no shape to speak of.
constexpr double fewest_cells_on_body = 8;
/// A laminar layer reaches 99% of the stream's speed at about 5·L/√Re (Blasius).
constexpr double layer_thickness = 5;
/// With fewer across that, the wall's friction and the place where the flow separates are guesses.
constexpr double fewest_cells_in_layer = 4;
/// Keeps rounding from deciding.
constexpr double nearly = 1 - 1e-9;

/// The cells that a body has to make do with: the widest that it meets along each axis. A body that
/// reaches out of the domain is a wall, which is meant to be resolved only in part: it has the
/// narrowest. None if it lies outside.
std::optional<Point> cells_at(const Body& body, const Grid& grid) {
  const auto [low, high] = body.inverted ? grid.bounds() : bounds_of(body);
  Point widest;
  Point narrowest;
  bool is_wall = false;
  for (const Axis axis : {Axis::x, Axis::y}) {
    const GridAxis& line = grid[axis];
    if (!line.periodic() && (high[axis] <= line.low() || low[axis] >= line.high())) return {};
    is_wall = is_wall || low[axis] <= line.low() || high[axis] >= line.high();
    const int first = line.cell_at(low[axis]);
    const int last = line.uniform() ? first : line.cell_at(high[axis]);
    narrowest[axis] = line.width(first);
    for (int cell = first; cell <= last; ++cell) {
      widest[axis] = std::max(widest[axis], line.width(cell));
      narrowest[axis] = std::min(narrowest[axis], line.width(cell));
    }
  }
  return is_wall ? narrowest : widest;
}

/// Along a slender body, the cells may be long.
double cell_across_layer(const Body& body, Point cells) {
  constexpr double slender = 8;
  const Point size = bounds_of(body).size();
  return std::max(cells.x * std::min(slender * size.y / size.x, 1.0),
                  cells.y * std::min(slender * size.x / size.y, 1.0));
}

/// The longer side of a shape, or of its largest part: a row of grains is as fine as one grain.
double grain_of(const Shape& shape) {
  if (const auto* group = std::get_if<Group>(&shape)) {
    double largest = 0;
    for (const Part& part : group->parts) largest = std::max(largest, grain_of(part.shape));
    return largest;
  }
  const Point size = bounds_of(shape).size();
  return std::max(size.x, size.y);
}

/// Boundary layers grow only where fluid sticks. What no boundary covers of a side is wall.
bool has_walls(const FlowSetup& flow) {
  double wall_length = 2 * (flow.grid.x.span() + flow.grid.y.span());
  for (const Boundary& boundary : flow.boundaries) {
    if (boundary.type != BoundaryType::wall) wall_length -= boundary.to - boundary.from;
  }
  return wall_length > flow.grid.smallest_width() / 2;
}

/// How to get cells of the size `wanted` at a body, or with none at the sides, where they are
/// `size`.
std::string finer_grid(const Grid& grid, const Body* body, double size, double wanted) {
  if (grid.uniform()) {
    const double factor = std::ceil(size / wanted * 10 * nearly) / 10;
    return fmt::format("Use about {:.0f} x {:.0f} cells", std::ceil(grid.x.cells() * factor),
                       std::ceil(grid.y.cells() * factor));
  }
  const double finest = std::max(grid.x.smallest_width(), grid.y.smallest_width());
  const double digit = std::pow(10, std::floor(std::log10(wanted)) - 1);
  const std::string cell_size =
      fmt::format("a domain.cell_size of {:g}", std::floor(wanted / digit / nearly) * digit);
  if (body == nullptr || size * nearly <= finest) return "Use " + cell_size;
  return fmt::format("Extend domain.refine over '{}'{}", body->name,
                     finest > wanted ? " with " + cell_size : "");
}

std::optional<std::string> thin_layer_warning(const Setup& setup) {
  const std::optional<double> reynolds = reynolds_number(setup);
  if (!reynolds) return std::nullopt;
  const FlowSetup& flow = setup.flow;
  const Body* coarsest = nullptr;
  double size = has_walls(flow) ? flow.grid.smallest_width() : 0;
  for (const Body& body : flow.bodies) {
    const std::optional<Point> cells = cells_at(body, flow.grid);
    if (!cells || cell_across_layer(body, *cells) <= size) continue;
    size = cell_across_layer(body, *cells);
    coarsest = &body;
  }
  const double layer = layer_thickness * setup.reference.length / std::sqrt(*reynolds);
  if (layer >= fewest_cells_in_layer * size * nearly) return std::nullopt;
  const double most = std::floor(*reynolds * square(layer / size / fewest_cells_in_layer));
  return fmt::format(
      "The grid is too coarse for a Reynolds number of {:.0f}: boundary layers are only {:.2g} "
      "cells thick, so forces and small eddies are rough. {}{}.",
      *reynolds, layer / size, finer_grid(flow.grid, coarsest, size, layer / fewest_cells_in_layer),
      most >= 1 ? fmt::format(", or keep the Reynolds number below {:.0f}", most) : "");
}

std::optional<std::string> small_body_warning(const FlowSetup& flow) {
  const Body* smallest = nullptr;
  double fewest = fewest_cells_on_body;
  int count = 0;
  for (const Body& body : flow.bodies) {
    const std::optional<Point> size = cells_at(body, flow.grid);
    if (!size) continue;
    const double cells = grain_of(body.shape) / std::max(size->x, size->y);
    if (cells >= fewest_cells_on_body * nearly) continue;
    ++count;
    if (cells >= fewest * nearly) continue;
    fewest = cells;
    smallest = &body;
  }
  if (smallest == nullptr) return std::nullopt;
  const double grain = grain_of(smallest->shape);
  return fmt::format(
      "The grid is too coarse for '{}': it is only {:.2g} cells across, so the force on it is "
      "rough. {}, or make it larger.{}",
      smallest->name, fewest,
      finer_grid(flow.grid, smallest, grain / fewest, grain / fewest_cells_on_body),
      count > 1 ? fmt::format(" In all, {} bodies have fewer than {} cells.", format_count(count),
                              fewest_cells_on_body)
                : "");
}

}  // namespace

std::vector<std::string> resolution_warnings(const Setup& setup) {
  std::vector<std::string> warnings;
  for (const auto& warning : {thin_layer_warning(setup), small_body_warning(setup.flow)}) {
    if (warning) warnings.push_back(*warning);
  }
  return warnings;
}

std::optional<std::string> coarseness_warning(const Setup& setup) {
  const std::vector<std::string> warnings = resolution_warnings(setup);
  return warnings.empty() ? std::nullopt : std::optional(warnings.front());
}

}  // namespace eddyline
