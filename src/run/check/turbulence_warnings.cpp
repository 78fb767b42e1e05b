#include "run/check/turbulence_warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "output/coefficients.hpp"
#include "run/check/resolution.hpp"
#include "run/check/wall_cells.hpp"
#include "run/units.hpp"
#include "setup/derived/boundary_pieces.hpp"
#include "setup/derived/flow_regime.hpp"
#include "setup/derived/inlets.hpp"
#include "setup/derived/open_flow.hpp"

namespace eddyline {
namespace {

// The validated range. y⁺ is the mean over a wall.
constexpr double highest_y_plus = 3000;
constexpr double lowest_y_plus = 15;
constexpr double fewest_cells_in_turbulent_layer = 5;
constexpr double fewest_cells_across_duct = 16;
/// Between these, on its length, much of a real slender body's layer is laminar.
constexpr ValueRange transitional_reynolds{5e4, 5e5};

/// From the wall to where its law takes the velocity.
constexpr double cells_to_sample = 1.5;

/// The friction velocity over the stream's speed, from Prandtl's mean friction of a flat plate.
double plate_friction(double reynolds) {
  return std::sqrt(0.074 * std::pow(reynolds, -0.2) / 2);
}

/// Over the mean speed, from Haaland's friction factor of a smooth pipe.
double duct_friction(double reynolds) {
  constexpr double lowest = 100;  // the formula has a pole below it
  return 1 / (1.8 * std::log10(std::max(reynolds, lowest) / 6.9) * std::sqrt(8.0));
}

struct LawWall {
  std::string name;
  const Body* body = nullptr;  ///< Null for a side.
  double cell = 0;
  double y_plus = 0;
};

std::optional<double> found_y_plus(const Body& body, const Findings* found) {
  if (found == nullptr) return std::nullopt;
  for (const auto& [name, statistics] : found->derived_in("bodies")) {
    if (name.subject == body.name && name.keys.back() == "y_plus") return statistics.value().mean;
  }
  return std::nullopt;
}

std::vector<LawWall> law_walls(const Setup& setup, double speed, const Findings* found) {
  const FlowSetup& flow = setup.flow;
  const double per_length = speed / flow.fluid.viscosity;
  const double diameter = kind_of(flow) == FlowKind::duct ? hydraulic_diameter(flow) : 0;
  const auto estimate = [&](double cell, double length) {
    const double friction =
        diameter > 0 ? duct_friction(per_length * diameter) : plate_friction(per_length * length);
    return cells_to_sample * cell * per_length * friction;
  };
  std::vector<LawWall> walls;
  for (const Body& body : flow.bodies) {
    const std::optional<Point> cells = cells_at(body, flow.grid);
    if (!cells) continue;
    const double cell = cell_across_layer(body, *cells);
    walls.push_back({body.name, &body, cell,
                     found_y_plus(body, found).value_or(estimate(cell, grain_size(body.shape)))});
  }
  // An inverted body keeps the fluid from the sides.
  if (std::ranges::any_of(flow.bodies, &Body::inverted)) return walls;
  for (const Side side : all_sides) {
    if (!has_wall_on(side, flow)) continue;
    const double cell = cell_across_layer(side, flow.grid);
    walls.push_back({std::string(name_of(side)), nullptr, cell,
                     estimate(cell, flow.grid[other(normal_of(side))].span())});
  }
  return walls;
}

/// Those along which a boundary layer grows from a nose.
std::vector<const Body*> slender_bodies(const Setup& setup) {
  const FlowSetup& flow = setup.flow;
  std::vector<const Body*> slender;
  if (kind_of(flow) != FlowKind::past_bodies) return slender;
  for (const Body& body : flow.bodies) {
    if (is_slender(body, stream_direction(setup.reference), flow.grid.axisymmetric))
      slender.push_back(&body);
  }
  return slender;
}

}  // namespace

std::optional<std::string> laminar_flow_warning(const Setup& setup, double speed) {
  const Regime regime = regime_of(setup, kind_of(setup.flow), speed);
  if (regime.is_turbulent()) return std::nullopt;
  return fmt::format(
      "The turbulence model is on, but {}. The model takes every wall's layer as turbulent, so its "
      "friction may be far off. Set 'turbulence: none'.",
      regime.description());
}

std::optional<std::string> transition_warning(const Setup& setup, double speed) {
  for (const Body* body : slender_bodies(setup)) {
    const double reynolds = speed * grain_size(body->shape) / setup.flow.fluid.viscosity;
    const auto [low, high] = transitional_reynolds;
    if (reynolds < low * nearly || reynolds >= high * nearly) continue;
    return fmt::format(
        "The Reynolds number of '{}' is {}. From {} to {}, much of a real boundary layer is "
        "laminar, and transition decides the drag. Transition is not modelled: the layer is taken "
        "as turbulent from the leading edge, which gives an E387 airfoil at 200,000 about 40% too "
        "much drag and 10% too little lift. Set 'turbulence: transitional', which is slower.",
        body->name, format_rounded(reynolds), format_rounded(low), format_rounded(high));
  }
  return std::nullopt;
}

std::optional<std::string> laminar_layer_warning(const Setup& setup, double speed) {
  constexpr double fewest_cells = 2;  // in the length L/√Re
  for (const LawWall& wall : law_walls(setup, speed, nullptr)) {
    if (wall.body == nullptr) continue;
    const double wanted =
        std::sqrt(grain_size(wall.body->shape) * setup.flow.fluid.viscosity / speed) / fewest_cells;
    if (wall.cell * nearly <= wanted) continue;
    return fmt::format(
        "{} for transition on '{}': its laminar layer may not separate where it should, and the "
        "drag may then be 40% too low. {}.",
        coarse_grid_warning, wall.name, finer_grid(setup.flow.grid, wall.body, wall.cell, wanted));
  }
  return std::nullopt;
}

std::optional<std::string> high_y_plus_warning(const Setup& setup, double speed,
                                               const Findings* found) {
  const std::vector<LawWall> walls = law_walls(setup, speed, found);
  const auto wall = std::ranges::max_element(walls, {}, &LawWall::y_plus);
  if (wall == walls.end() || wall->y_plus <= highest_y_plus) return std::nullopt;
  return fmt::format(
      "{} for the wall law at '{}': y⁺ is about {} there, and the law is validated up to {}, so "
      "the friction is rough. {}.",
      coarse_grid_warning, wall->name, format_rounded(wall->y_plus), format_rounded(highest_y_plus),
      finer_grid(setup.flow.grid, wall->body, wall->cell,
                 wall->cell * highest_y_plus / wall->y_plus));
}

std::optional<std::string> low_y_plus_warning(const Setup& setup, double speed,
                                              const Findings* found) {
  const std::vector<LawWall> walls = law_walls(setup, speed, found);
  const auto wall = std::ranges::min_element(walls, {}, &LawWall::y_plus);
  if (wall == walls.end() || wall->y_plus >= lowest_y_plus) return std::nullopt;
  return fmt::format(
      "y⁺ is only about {:.2g} at '{}', and the wall law is validated from {}, so the friction "
      "there is less sure. Larger cells would bring it into that range.",
      wall->y_plus, wall->name, lowest_y_plus);
}

std::optional<std::string> turbulent_layer_warning(const Setup& setup, double speed,
                                                   const Findings* found) {
  constexpr double in_momentum_thicknesses = 72.0 / 7;  // of the one-seventh power law
  const std::vector<const Body*> slender = slender_bodies(setup);
  double fewest = fewest_cells_in_turbulent_layer;
  std::optional<std::string> warning;
  for (const LawWall& wall : law_walls(setup, speed, found)) {
    if (std::ranges::find(slender, wall.body) == slender.end()) continue;
    // The layer holds the momentum that friction has taken along the body.
    const double friction =
        wall.y_plus * setup.flow.fluid.viscosity / (cells_to_sample * wall.cell * speed);
    const double layer = in_momentum_thicknesses * square(friction) * grain_size(wall.body->shape);
    if (layer <= 0 || layer >= fewest * wall.cell) continue;
    fewest = layer / wall.cell;
    warning = fmt::format(
        "{} for the boundary layer of '{}': at the body's end it is only about {:.2g} cells thick, "
        "and the model is validated from {}, so the forces are rough. {}.",
        coarse_grid_warning, wall.name, std::floor(10 * fewest) / 10,
        fewest_cells_in_turbulent_layer,
        finer_grid(setup.flow.grid, wall.body, wall.cell, layer / fewest_cells_in_turbulent_layer));
  }
  return warning;
}

std::optional<std::string> narrow_duct_warning(const FlowSetup& flow) {
  const Grid& grid = flow.grid;
  const auto is_slot = [&](const Boundary& boundary) {
    return boundary.type == BoundaryType::inflow && !is_whole_side(boundary, grid);
  };
  // What a slot lets in is a jet in a room, unless a body is the duct.
  const bool is_room = std::ranges::any_of(flow.boundaries, is_slot) &&
                       std::ranges::none_of(flow.bodies, &Body::inverted);
  if (kind_of(flow) != FlowKind::duct || is_room) return std::nullopt;
  const double width = hydraulic_diameter(flow) / (grid.reaches_axis() ? 1 : 2);
  const double cell = grid[across_duct(flow)].smallest_width();
  if (width >= fewest_cells_across_duct * cell * nearly) return std::nullopt;
  return fmt::format(
      "{} for a turbulent duct: it is only {:.3g} cells across, and the model is validated from "
      "{}, so the pressure drop is rough. {}.",
      coarse_grid_warning, width / cell, fewest_cells_across_duct,
      finer_grid(grid, nullptr, cell, width / fewest_cells_across_duct));
}

}  // namespace eddyline
