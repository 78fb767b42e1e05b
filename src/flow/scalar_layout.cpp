#include "flow/scalar_layout.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

#include "flow/boundary_layout.hpp"

namespace eddyline {
namespace {

bool has_own_name(const Boundary& boundary) {
  return boundary.name != name_of(boundary.side);
}

ScalarCondition first_given(const std::map<std::string, ScalarCondition>& conditions,
                            std::initializer_list<std::string> names) {
  for (const std::string& name : names) {
    if (const auto found = conditions.find(name); found != conditions.end()) return found->second;
  }
  return {};
}

template <class Test>
bool any_condition(const Scalar& scalar, const Test& test) {
  return std::ranges::any_of(std::views::values(scalar.boundaries), test) ||
         std::ranges::any_of(std::views::values(scalar.bodies), test);
}

}  // namespace

std::vector<std::string> scalar_places(const FlowSetup& setup) {
  std::vector<std::string> names;
  names.reserve(all_sides.size() + setup.boundaries.size() + setup.bodies.size());
  for (const Side side : all_sides) names.emplace_back(name_of(side));
  for (const Boundary& boundary : setup.boundaries) {
    if (has_own_name(boundary)) names.push_back(boundary.name);
  }
  for (const Body& body : setup.bodies) names.push_back(body.name);
  return names;
}

std::vector<Box> rims_of_places(const FlowSetup& setup) {
  std::vector<Box> rims;
  for (const Side side : all_sides) {
    const int row = static_cast<int>(side);
    rims.push_back({{0, row}, {setup.grid[other(normal_of(side))].cells(), row + 1}});
  }
  for (const Boundary& boundary : setup.boundaries) {
    if (has_own_name(boundary)) rims.push_back(stretch_of(boundary, setup.grid));
  }
  return rims;
}

std::vector<ScalarCondition> conditions_on_rim(const Scalar& scalar, const FlowSetup& setup) {
  std::vector<ScalarCondition> conditions;
  conditions.reserve(all_sides.size() + setup.boundaries.size());
  for (const Side side : all_sides) {
    conditions.push_back(first_given(scalar.boundaries, {std::string(name_of(side))}));
  }
  for (const Boundary& boundary : setup.boundaries) {
    conditions.push_back(
        first_given(scalar.boundaries, {boundary.name, std::string(name_of(boundary.side))}));
  }
  return conditions;
}

std::vector<ScalarCondition> conditions_on_bodies(const Scalar& scalar, const FlowSetup& setup) {
  std::vector<ScalarCondition> conditions(1);
  for (const Body& body : setup.bodies)
    conditions.push_back(first_given(scalar.bodies, {body.name}));
  return conditions;
}

double diffusion_rate(const Scalar& scalar, const FlowSetup& setup) {
  // Against a cell in open fluid: one in a corner has two sides at half the distance, and a cut
  // one may hold half as much for each open face.
  const double worst = setup.bodies.empty() ? 1.5 : 2;
  return worst * 2 * scalar.diffusivity *
         (1 / square(setup.grid.x.smallest_width()) + 1 / square(setup.grid.y.smallest_width()));
}

ScalarSteps plan_scalar_steps(const Scalar& scalar, const FlowSetup& setup, double span,
                              double crossing_rate) {
  constexpr double implicit_cost = 24;   // in Euler steps
  constexpr double most_carrying = 256;  // a flow that needs more is blowing up
  constexpr double most_steps = 1e9;
  // A limited value on a face counts against both cells beside it, along both axes.
  const double carrying = std::min(most_carrying, span * 2 * std::numbers::sqrt2 * crossing_rate);
  const double diffusing = span * diffusion_rate(scalar, setup);
  const Stepping choice = setup.solver.diffusion;
  const bool implicit =
      diffusing > 0 && (choice == Stepping::automatic ? diffusing > implicit_cost
                                                      : choice == Stepping::implicit_term);
  const double count = std::ceil(carrying + (implicit ? 0 : diffusing));
  return {static_cast<int>(std::clamp(count, 1.0, most_steps)), implicit};
}

bool keeps_its_bounds(const Scalar& scalar) {
  return scalar.source.constant() == 0 && !any_condition(scalar, [](const ScalarCondition& one) {
           return !one.fixed && one.given.constant() != 0;
         });
}

bool has_fixed_values(const Scalar& scalar) {
  return any_condition(scalar, [](const ScalarCondition& one) { return one.fixed; });
}

bool is_vented(const FlowSetup& setup) {
  return std::ranges::any_of(setup.boundaries, [](const Boundary& boundary) {
    return is_open(boundary.type) || boundary.type == BoundaryType::inflow;
  });
}

}  // namespace eddyline
