#include "flow/scalars/scalar_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <ranges>

#include "flow/boundary/boundary_layout.hpp"
#include "flow/transfer/symmetry.hpp"
#include "geometry/moving/placement.hpp"
#include "setup/derived/sample_points.hpp"

namespace eddyline {
namespace {

const ScalarCondition* first_given(const std::map<std::string, ScalarCondition>& conditions,
                                   std::initializer_list<std::string> names) {
  for (const std::string& name : names) {
    if (const auto found = conditions.find(name); found != conditions.end()) return &found->second;
  }
  return nullptr;
}

const ScalarCondition* given_on(const Scalar& scalar, const Boundary& boundary) {
  return first_given(scalar.boundaries, {boundary.name, std::string(name_of(boundary.side))});
}

template <class Test>
bool any_condition(const Scalar& scalar, const Test& test) {
  return std::ranges::any_of(std::views::values(scalar.boundaries), test) ||
         std::ranges::any_of(std::views::values(scalar.bodies), test);
}

// Against a cell in open fluid: one in a corner has two sides at half the distance, and a cut one
// may hold half as much for each open face.
constexpr double corner_stiffness = 1.5;
constexpr double cut_stiffness = 2;

double diffusion_rate(const Scalar& scalar, const FlowSetup& setup, double stiffness) {
  const double diffusivity = diffusivity_of(scalar, setup);
  const double decay = scalar.is_swirl ? diffusivity / square(setup.grid.y.center(0)) : 0;
  return stiffness * 2 * diffusivity *
             (1 / square(setup.grid.x.smallest_width()) +
              1 / square(setup.grid.y.smallest_width())) +
         decay;
}

void check_swirl(const FlowSetup& setup) {
  if (setup.fluid.rheology)
    throw SetupError("fluid", "swirl needs a constant viscosity; give one, or leave out 'w'");
  for (const Zone& zone : setup.zones) {
    if (!zone.resists()) continue;
    throw SetupError("zones", fmt::format("the porous zone '{}' would not slow the swirl; leave "
                                          "out either the zone or 'w'",
                                          zone.region.name));
  }
}

void check_conductors(const Scalar& scalar, const FlowSetup& setup) {
  for (const Body& body : setup.bodies) {
    const bool conducts = scalar.conductors.contains(body.name);
    const auto refuse = [&](std::string_view reason) {
      throw SetupError("bodies." + body.name, fmt::format("'{}' {}", body.name, reason));
    };
    if (conducts && wall_motion_of(body) != WallMotion::at_rest)
      refuse(fmt::format("moves, so it cannot conduct {}; give it a value or a flux instead",
                         scalar.name));
    if (conducts && std::ranges::any_of(body.surface, &SurfaceMode::is_normal))
      refuse(
          fmt::format("has jets, so it cannot conduct {}; give it a value instead", scalar.name));
    if (wall_motion_of(body) == WallMotion::moving)
      refuse(fmt::format("moves through the grid, which no body may while another conducts {}",
                         scalar.name));
  }
}

}  // namespace

double diffusivity_of(const Scalar& scalar, const FlowSetup& setup) {
  // The eddy diffusivity is stored as a multiple of this. No fluid has a higher Schmidt number.
  constexpr double most_schmidt = 1e6;
  if (setup.is_turbulent())
    return std::max(scalar.diffusivity, setup.fluid.viscosity / most_schmidt);
  return scalar.is_swirl ? setup.fluid.viscosity : scalar.diffusivity;
}

void check_scalars(const FlowSetup& setup) {
  for (const Scalar& scalar : setup.scalars) {
    if (scalar.is_swirl) check_swirl(setup);
    if (!scalar.conductors.empty()) check_conductors(scalar, setup);
  }
}

std::vector<Box> pieces_of_places(const FlowSetup& setup, const BoundaryLayout& layout) {
  std::vector<Box> rows = layout.sides;
  for (std::size_t n = 0; n < setup.boundaries.size(); ++n) {
    if (has_own_name(setup.boundaries[n])) rows.push_back(layout.stretches[n]);
  }
  return rows;
}

std::vector<double> closeness_of_faces(const GridAxis& line) {
  std::vector<double> closeness;
  for (int face = -faces_beyond_side; face <= line.cells() + faces_beyond_side; ++face) {
    const bool is_side = !line.periodic() && (face == 0 || face == line.cells());
    closeness.push_back((is_side ? 2 : 1) / line.gap(face));
  }
  return closeness;
}

ScalarCondition condition_on(const Scalar& scalar, const Boundary& boundary) {
  const ScalarCondition* given = given_on(scalar, boundary);
  return given ? *given : ScalarCondition{};
}

std::vector<const ScalarCondition*> conditions_on_sides(const Scalar& scalar,
                                                        const FlowSetup& setup) {
  std::vector<const ScalarCondition*> conditions;
  conditions.reserve(all_sides.size() + setup.boundaries.size());
  for (const Side side : all_sides) conditions.push_back(given_on(scalar, {.side = side}));
  for (const Boundary& boundary : setup.boundaries)
    conditions.push_back(given_on(scalar, boundary));
  return conditions;
}

std::vector<const ScalarCondition*> conditions_on_bodies(const Scalar& scalar,
                                                         const FlowSetup& setup) {
  std::vector<const ScalarCondition*> conditions(1);
  for (const Body& body : setup.bodies)
    conditions.push_back(first_given(scalar.bodies, {body.name}));
  return conditions;
}

double diffusion_rate(const Scalar& scalar, const FlowSetup& setup) {
  return diffusion_rate(scalar, setup, setup.bodies.empty() ? corner_stiffness : cut_stiffness);
}

ScalarSteps plan_scalar_steps(const Scalar& scalar, const FlowSetup& setup, double span,
                              double turnover) {
  constexpr double implicit_cost = 24;   // in Euler steps
  constexpr double most_carrying = 256;  // a flow that needs more is blowing up
  constexpr double most_steps = 1e9;
  // A limited value on a face counts against both cells beside it.
  const double carrying = std::min(most_carrying, span * 2 * turnover);
  const double diffusing = span * diffusion_rate(scalar, setup);
  const Stepping choice = setup.solver.diffusion;
  const bool implicit =
      diffusing > 0 && (choice == Stepping::automatic ? diffusing > implicit_cost
                                                      : choice == Stepping::implicit_term);
  // The fluid in cut cells is slow. Where it is not, steady_capacity() keeps the bounds.
  const double count = std::ceil(
      implicit ? carrying
               : std::max(carrying + span * diffusion_rate(scalar, setup, corner_stiffness),
                          carrying / 2 + diffusing));
  return {static_cast<int>(std::clamp(count, 1.0, most_steps)), implicit};
}

bool is_creeping(const Scalar& scalar, const FlowSetup& setup, double time, double dt) {
  const double width = std::min(setup.grid.x.span(), setup.grid.y.span());
  const double decay_rate = diffusivity_of(scalar, setup) * square(std::numbers::pi / width);
  return decay_rate * dt < 1e-4 && decay_rate * time > 0.01;
}

double level_for(double lowest, double highest, double level) {
  constexpr double most_spreads = 8;  // which costs four bits
  const double middle = std::midpoint(lowest, highest);
  return std::abs(middle - level) > most_spreads * (highest - lowest) ? middle : level;
}

double starting_level(const Scalar& scalar, const FlowSetup& setup) {
  if (scalar.is_swirl || scalar.is_eddy_viscosity) return 0;
  double lowest = HUGE_VAL;
  double highest = -HUGE_VAL;
  for (const Point at : lattice_over(setup.grid.bounds(), 17)) {
    const double value = initial_value_at(setup, scalar, at);
    if (!std::isfinite(value)) continue;
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
  }
  return lowest <= highest ? level_for(lowest, highest, 0) : 0;
}

bool flow_feels_scalars(const FlowSetup& setup) {
  return has_buoyancy(setup.scalars) || has_swirl(setup.scalars) || setup.fluid.rheology;
}

bool keeps_its_bounds(const Scalar& scalar) {
  // Reactions are taken apart from diffusion.
  if (scalar.is_swirl || !scalar.conductors.empty()) return false;
  return (scalar.source.constant() == 0 || scalar.reacts()) &&
         !any_condition(scalar, [](const ScalarCondition& one) {
           return !one.fixed && one.given.constant() != 0;
         });
}

bool has_fixed_values(const Scalar& scalar) {
  return any_condition(scalar, [](const ScalarCondition& one) { return one.fixed; });
}

}  // namespace eddyline
