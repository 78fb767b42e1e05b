#include "study/resolution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "output/coefficients.hpp"

namespace eddyline {
namespace {

/// With fewer along its longer side, a body has no shape to speak of.
constexpr double fewest_cells_on_body = 8;
/// A laminar layer reaches 99% of the stream's speed at about 5·L/√Re (Blasius).
constexpr double layer_thickness = 5;
/// With fewer across that, the wall's friction and the place where the flow separates are guesses.
constexpr double fewest_cells_in_layer = 4;

double cell_size_at(const Grid& grid, Point at) {
  return std::max(grid.x.width(grid.x.cell_at(at.x)), grid.y.width(grid.y.cell_at(at.y)));
}

/// Boundary layers grow only where fluid sticks. What no boundary covers of a side is wall.
bool has_walls(const FlowSetup& flow) {
  double wall_length = 2 * (flow.grid.x.span() + flow.grid.y.span());
  for (const Boundary& boundary : flow.boundaries) {
    if (boundary.type != BoundaryType::wall) wall_length -= boundary.to - boundary.from;
  }
  return !flow.bodies.empty() || wall_length > flow.grid.smallest_width() / 2;
}

/// Where the layers are: around the first body, or else where the grid is finest.
double layer_cell_size(const FlowSetup& flow) {
  if (flow.bodies.empty()) return flow.grid.smallest_width();
  return cell_size_at(flow.grid, bounds_of(flow.bodies.front()).center());
}

std::string finer_grid(const Grid& grid, double factor) {
  factor = std::ceil(factor * 10) / 10;
  return fmt::format("about {:.0f} x {:.0f} cells", std::ceil(grid.x.cells() * factor),
                     std::ceil(grid.y.cells() * factor));
}

std::optional<std::string> thin_layer_warning(const Setup& setup) {
  const std::optional<double> reynolds = reynolds_number(setup);
  if (!reynolds || !has_walls(setup.flow)) return std::nullopt;
  const double cells =
      layer_thickness * setup.reference.length / std::sqrt(*reynolds) / layer_cell_size(setup.flow);
  if (cells >= fewest_cells_in_layer) return std::nullopt;
  return fmt::format(
      "The grid is too coarse for a Reynolds number of {:.0f}: boundary layers are only {:.2g} "
      "cells thick, so forces and small eddies are rough. Use {}, or a Reynolds number below "
      "{:.0f}.",
      *reynolds, cells, finer_grid(setup.flow.grid, fewest_cells_in_layer / cells),
      std::floor(*reynolds * square(cells / fewest_cells_in_layer)));
}

std::optional<std::string> small_body_warning(const FlowSetup& flow) {
  const Body* smallest = nullptr;
  double fewest = fewest_cells_on_body * (1 - 1e-9);  // so that rounding does not decide
  for (const Body& body : flow.bodies) {
    const Point size = bounds_of(body.shape).size();
    const double cells =
        std::max(size.x, size.y) / cell_size_at(flow.grid, bounds_of(body).center());
    if (cells >= fewest) continue;
    fewest = cells;
    smallest = &body;
  }
  if (smallest == nullptr) return std::nullopt;
  return fmt::format(
      "The grid is too coarse for '{}': it is only {:.2g} cells across, so the force on it is "
      "rough. Use {}, or make it larger.",
      smallest->name, fewest, finer_grid(flow.grid, fewest_cells_on_body / fewest));
}

}  // namespace

std::optional<std::string> coarseness_warning(const Setup& setup) {
  const std::optional<std::string> warning = thin_layer_warning(setup);
  return warning ? warning : small_body_warning(setup.flow);
}

}  // namespace eddyline
