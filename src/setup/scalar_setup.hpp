// A quantity that the flow carries, such as heat, as plain data that has been checked.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <string>
#include <vector>

#include "expression/expression.hpp"
#include "grid/point.hpp"

namespace eddyline {

/// What holds on a side or on a body. By default nothing crosses.
struct ScalarCondition {
  bool fixed = false;  ///< Whether `given` is the value there, or else the flux into the fluid.
  Expression given;    ///< Of x, y and t.
  /// If above 0, a `fixed` value holds only behind a resistance, and the flux into the fluid is
  /// transfer·(given − the value on the wall).
  double transfer = 0;

  bool operator==(const ScalarCondition&) const = default;
};

/// The inside of a body that conducts a scalar.
struct Conductor {
  double conductivity = 1;  ///< Both over the fluid's.
  double capacity = 1;
  /// Of x, y and t: what unit volume gains in unit time, in the measure of the fluid's capacity.
  Expression source;
  Expression total_source;  ///< Of t: what all of it gains besides, spread evenly.

  bool operator==(const Conductor&) const = default;
};

struct Scalar {
  std::string name;
  double diffusivity = 0;
  double reference = 0;     ///< Fluid that has it feels no buoyancy.
  Expression surroundings;  ///< Of x and y: what flows in where no value is given.
  Expression initial;       ///< Of x and y.
  Expression source;        ///< Of x, y, t and, as its inputs, the flow's scalars.
  Point buoyancy;           ///< The acceleration for each unit above the reference.
  /// By name. That of a stretch counts before that of its side.
  std::map<std::string, ScalarCondition> boundaries;
  std::map<std::string, ScalarCondition> bodies;
  std::map<std::string, Conductor> conductors;  ///< Bodies that have no condition.
  /// Whether only their steady state is wanted, so that their capacity need not be waited for.
  bool hastens_conductors = false;
  /// Whether it is the temperature in °C of a fluid with thermal properties.
  bool is_heat = false;
  /// Whether it is the velocity around the axis of revolution. It then diffuses by the viscosity.
  bool is_swirl = false;
  /// Whether it is the kinematic eddy viscosity, which the turbulence model writes. Only its name
  /// then counts.
  bool is_eddy_viscosity = false;

  [[nodiscard]] bool reacts() const { return !source.inputs().empty(); }

  bool operator==(const Scalar&) const = default;
};

inline bool has_buoyancy(const std::vector<Scalar>& scalars, Axis axis) {
  return std::ranges::any_of(scalars, [&](const Scalar& one) { return one.buoyancy[axis] != 0; });
}

inline bool has_buoyancy(const std::vector<Scalar>& scalars) {
  return has_buoyancy(scalars, Axis::x) || has_buoyancy(scalars, Axis::y);
}

/// Of scalars that react, or that a reaction depends on.
inline constexpr int most_species = 8;

/// The numbers of those scalars, with the ones that react first.
inline std::vector<int> species_of(const std::vector<Scalar>& scalars) {
  std::vector<int> species;
  for (int n = 0; n < std::ssize(scalars); ++n) {
    if (scalars[n].reacts()) species.push_back(n);
  }
  for (const Scalar& scalar : scalars) {
    for (const int input : scalar.source.inputs()) {
      if (std::ranges::find(species, input) == species.end()) species.push_back(input);
    }
  }
  return species;
}

inline bool has_swirl(const std::vector<Scalar>& scalars) {
  return std::ranges::any_of(scalars, &Scalar::is_swirl);
}

/// By buoyancy, or by the centrifugal force.
inline bool accelerate_fluid(const std::vector<Scalar>& scalars, Axis axis) {
  return has_buoyancy(scalars, axis) || (axis == Axis::y && has_swirl(scalars));
}

/// How a diffusive term is stepped.
enum class Stepping : std::uint8_t { automatic, explicit_term, implicit_term };

}  // namespace eddyline
