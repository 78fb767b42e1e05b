#include "setup/controls.hpp"

#include <algorithm>
#include <ranges>

#include "setup/derived/boundary_pieces.hpp"
#include "setup/derived/surroundings.hpp"

namespace eddyline {
namespace {

// Each of these copies what may change, and notes whether it has. What may not change is left as
// it is, and shows in the comparison at the end.

void copy(double from, double& to, bool& changed) {
  changed = changed || to != from;
  to = from;
}

void copy(const Expression& from, Expression& to, bool& changed) {
  if (to == from || !to.has_form_of(from)) return;
  changed = true;
  to = from;
}

template <class Map>
void copy_conditions(const Map& from, Map& to, bool& changed) {
  for (auto& [name, condition] : to) {
    if (const auto found = from.find(name); found != from.end())
      copy(found->second.given, condition.given, changed);
  }
}

void copy_boundary(const Boundary& from, Boundary& to, bool has_bodies, ControlChanges& changes) {
  copy(from.pressure, to.pressure, changes.pressures);
  copy(from.swirl, to.swirl, changes.scalars);
  // Bodies are cut otherwise beside a wall that is at rest.
  if (has_bodies && from.is_wall_at_rest() != to.is_wall_at_rest()) return;
  for (const Axis axis : {Axis::x, Axis::y})
    copy(from.velocity[axis], to.velocity[axis], changes.velocities);
}

void copy_scalar(const Scalar& from, Scalar& to, bool is_vented, ControlChanges& changes) {
  copy(from.diffusivity, to.diffusivity, changes.scalars);
  copy(from.source, to.source, changes.scalars);
  copy_conditions(from.boundaries, to.boundaries, changes.scalars);
  copy_conditions(from.bodies, to.bodies, changes.scalars);
  for (auto& [name, conductor] : to.conductors) {
    const auto found = from.conductors.find(name);
    if (found == from.conductors.end()) continue;
    copy(found->second.source, conductor.source, changes.scalars);
    copy(found->second.total_source, conductor.total_source, changes.scalars);
  }
  // The weight of the surroundings between the outlets is laid out with them.
  if (is_vented && to.surroundings.constant() != to.reference) return;
  for (const Axis axis : {Axis::x, Axis::y}) {
    if (from.buoyancy[axis] != 0 && to.buoyancy[axis] != 0)
      copy(from.buoyancy[axis], to.buoyancy[axis], changes.accelerations);
  }
}

void copy_movement(const Movement& from, Movement& to, ControlChanges& changes) {
  if (from.glide && to.glide) to.glide = from.glide;
  for (std::size_t n = 0; n < to.paths.size(); ++n) {
    if (from.paths.at(n) && to.paths.at(n)) copy(*from.paths.at(n), *to.paths.at(n), changes.paths);
    if (!from.springs.at(n) || !to.springs.at(n)) continue;
    changes.coefficients = changes.coefficients || to.springs.at(n) != from.springs.at(n);
    *to.springs.at(n) = *from.springs.at(n);
  }
}

void copy_surface(const std::vector<SurfaceMode>& from, std::vector<SurfaceMode>& to,
                  ControlChanges& changes) {
  for (std::size_t n = 0; n < std::min(from.size(), to.size()); ++n)
    copy(from[n].amplitude, to[n].amplitude, changes.surfaces);
}

template <class Flow, class Visit>
void for_each_kernel_expression(Flow& setup, const Visit& visit) {
  visit(setup.forcing.acceleration.x);
  visit(setup.forcing.acceleration.y);
  for (auto& boundary : setup.boundaries) {
    for (auto* one : {&boundary.velocity.x, &boundary.velocity.y, &boundary.pressure}) visit(*one);
  }
  for (auto& scalar : setup.scalars) {
    visit(scalar.source);
    visit(scalar.surroundings);
    for (auto* conditions : {&scalar.boundaries, &scalar.bodies}) {
      for (auto& condition : std::views::values(*conditions)) visit(condition.given);
    }
    for (auto& conductor : std::views::values(scalar.conductors)) {
      visit(conductor.source);
      visit(conductor.total_source);
    }
  }
}

}  // namespace

std::optional<ControlChanges> copy_controls(const FlowSetup& from, FlowSetup& to) {
  if (from.boundaries.size() != to.boundaries.size() || from.bodies.size() != to.bodies.size() ||
      from.scalars.size() != to.scalars.size())
    return std::nullopt;
  // Pressures decide which boundaries form one outlet, and which of them is the datum.
  if (!std::ranges::equal(from.boundaries, to.boundaries, {}, &Boundary::pressure,
                          &Boundary::pressure) &&
      !Surroundings(from).has_outlets_of(Surroundings(to)))
    return std::nullopt;

  ControlChanges changes;
  to.time = from.time;
  copy(from.fluid.viscosity, to.fluid.viscosity, changes.coefficients);
  copy(from.forcing.linear_damping, to.forcing.linear_damping, changes.coefficients);
  for (const Axis axis : {Axis::x, Axis::y})
    copy(from.forcing.acceleration[axis], to.forcing.acceleration[axis], changes.accelerations);
  for (std::size_t n = 0; n < to.boundaries.size(); ++n)
    copy_boundary(from.boundaries[n], to.boundaries[n], !to.bodies.empty(), changes);
  for (std::size_t n = 0; n < to.scalars.size(); ++n)
    copy_scalar(from.scalars[n], to.scalars[n], is_vented(to), changes);
  for (std::size_t n = 0; n < to.bodies.size(); ++n) {
    copy_movement(from.bodies[n].movement, to.bodies[n].movement, changes);
    copy_surface(from.bodies[n].surface, to.bodies[n].surface, changes);
    copy(from.bodies[n].swirl, to.bodies[n].swirl, changes.scalars);
  }
  return to == from ? std::optional(changes) : std::nullopt;
}

std::vector<const Expression*> control_expressions(const FlowSetup& setup) {
  std::vector<const Expression*> all;
  for_each_kernel_expression(setup, [&](const Expression& one) { all.push_back(&one); });
  return all;
}

void rebind_expressions(FlowSetup& setup, const Parameters& values, const Parameters& changed) {
  const auto has_changed = [&](const std::string& name) { return changed.contains(name); };
  const auto rebind = [&](Expression& expression) {
    if (expression.formula() && std::ranges::any_of(expression.formula()->names, has_changed))
      expression = Expression::of(expression.formula(), values);
  };
  for_each_kernel_expression(setup, rebind);
  for (Body& body : setup.bodies) {
    for (std::optional<Expression>& path : body.movement.paths) {
      if (path) rebind(*path);
    }
    for (SurfaceMode& mode : body.surface) {
      rebind(mode.amplitude);
      rebind(mode.shape);
    }
  }
}

}  // namespace eddyline
