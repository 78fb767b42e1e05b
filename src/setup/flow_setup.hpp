// The physical problem and how to solve it, as plain data that has been checked.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compute/errors.hpp"
#include "expression/expression.hpp"
#include "geometry/body.hpp"
#include "grid/grid.hpp"
#include "grid/side.hpp"
#include "setup/saved_flow.hpp"
#include "setup/scalar_setup.hpp"

namespace eddyline {

struct Fluid {
  double viscosity = 0;  ///< Kinematic, and above zero. With a rheology, it is the reference value.
  double density = 1;
  /// The kinematic viscosity, if it varies. Its inputs are the scalars, and then the shear rate.
  std::optional<Expression> rheology;
  std::optional<double> conductivity;
  std::optional<double> heat_capacity;  ///< Of unit mass.
  std::optional<double> expansion;      ///< The density's relative fall for one degree.

  bool operator==(const Fluid&) const = default;
};

enum class BoundaryType : std::uint8_t { wall, slip, inflow, outflow, pressure, periodic };

/// Whether the pressure is given there, and the velocity across it free.
EDDY_KERNEL constexpr bool is_open(BoundaryType type) {
  return type == BoundaryType::outflow || type == BoundaryType::pressure;
}

/// Whether the velocity along it is given.
EDDY_KERNEL constexpr bool is_no_slip(BoundaryType type) {
  return type == BoundaryType::wall || type == BoundaryType::inflow;
}

/// The turbulence that fluid brings in.
struct TurbulenceLevel {
  double intensity = 0;  ///< The root-mean-square fluctuation over the speed.
  double length = 0;     ///< The mixing length.

  bool operator==(const TurbulenceLevel&) const = default;
};

/// A side of the domain, or a stretch of one.
struct Boundary {
  std::string name;
  Side side = Side::left;
  double from = 0;  ///< Along the side, in the scene's coordinates.
  double to = 0;
  BoundaryType type = BoundaryType::wall;
  PerAxis<Expression> velocity;  ///< Of x, y and t; for a wall, only along it.
  Expression pressure;           ///< Of x, y and t; not divided by density.
  Expression swirl;              ///< Of x, y and t: the velocity around the axis of revolution.
  double roughness = 0;          ///< Of a wall: the height of equivalent sand grains.
  /// Of an inflow. Without it the fluid is as quiet as the turbulence model allows.
  std::optional<TurbulenceLevel> turbulence;

  [[nodiscard]] bool velocity_varies_in_time() const {
    return velocity.x.depends_on(Variable::t) || velocity.y.depends_on(Variable::t);
  }

  [[nodiscard]] bool is_wall_at_rest() const {
    return type == BoundaryType::wall && velocity.x.constant() == 0.0 &&
           velocity.y.constant() == 0.0;
  }

  bool operator==(const Boundary&) const = default;
};

/// A smooth, random, divergence-free velocity that is the same on any grid.
struct Noise {
  double amplitude = 0;  ///< Its root-mean-square speed.
  double length = 0;     ///< The size of its eddies, which is half a wavelength.
  std::uint64_t seed = 0;

  bool operator==(const Noise&) const = default;
};

struct Initial {
  PerAxis<Expression> velocity;  ///< Of x and y. It holds wherever `from` does not reach.
  std::optional<Noise> noise;    ///< Added to both. Without it, see disturbance.hpp.
  SharedFlow from;
  Expression swirl;  ///< Of x and y.

  bool operator==(const Initial&) const = default;
};

struct Forcing {
  PerAxis<Expression> acceleration;  ///< Of x, y and t.
  double linear_damping = 0;         ///< Per unit time; the key `drag`.

  [[nodiscard]] bool varies_in_time() const {
    return acceleration.x.depends_on(Variable::t) || acceleration.y.depends_on(Variable::t);
  }

  bool operator==(const Forcing&) const = default;
};

/// A region of the fluid that resists it or drives it:  −(ν/K + F·|u|)·u + f/ρ.
struct Zone {
  Body region;                      ///< With its name.
  double inverse_permeability = 0;  ///< 1/K
  double inertial_loss = 0;         ///< F, per unit length.
  Point force;                      ///< f, on unit volume.

  [[nodiscard]] bool resists() const { return inverse_permeability > 0 || inertial_loss > 0; }

  bool operator==(const Zone&) const = default;
};

inline std::vector<Body> regions_of(const std::vector<Zone>& zones) {
  std::vector<Body> regions(zones.size());
  std::ranges::transform(zones, regions.begin(), &Zone::region);
  return regions;
}

struct TimeSetup {
  double end = 0;
  double cfl = 1.2;
  std::optional<double> step;              ///< Fixed, in place of the automatic one.
  std::optional<double> steady_tolerance;  ///< Set if the run is to stop once steady.

  bool operator==(const TimeSetup&) const = default;
};

/// The automatic choice is spectral in a periodic box, and elsewhere blended.
enum class Advection : std::uint8_t { automatic, blended, central, upwind };

struct SolverSetup {
  double tolerance = 1e-5;  ///< On the dimensionless divergence.
  Advection advection = Advection::automatic;
  Stepping viscosity = Stepping::automatic;
  Stepping diffusion = Stepping::automatic;  ///< Of the scalars.

  bool operator==(const SolverSetup&) const = default;
};

/// The last is the second with layers that start laminar.
enum class TurbulenceModel : std::uint8_t { none, spalart_allmaras, transitional };

struct Probe {
  std::string name;
  Point at;

  bool operator==(const Probe&) const = default;
};

struct FlowSetup {
  Grid grid;  ///< An axis is periodic exactly if the boundaries at its ends are.
  Fluid fluid;
  std::vector<Boundary> boundaries;  ///< They do not overlap. What none of them covers is wall.
  Initial initial;
  Forcing forcing;
  std::vector<Body> bodies;
  TimeSetup time;
  SolverSetup solver;
  std::vector<Probe> probes;
  std::vector<Scalar> scalars;  ///< Their names and their order hold for a whole run.
  std::vector<Zone> zones;
  /// With a model, the last of the scalars is the eddy viscosity.
  TurbulenceModel turbulence = TurbulenceModel::none;

  [[nodiscard]] bool is_turbulent() const { return turbulence != TurbulenceModel::none; }
  [[nodiscard]] bool has_transition() const { return turbulence == TurbulenceModel::transitional; }

  bool operator==(const FlowSetup&) const = default;
};

inline bool has_porous_zones(const FlowSetup& setup) {
  return std::ranges::any_of(setup.zones, &Zone::resists);
}

/// A fault of the scene that shows only on the grid or while running, such as an inflow with
/// nowhere to go.
class SetupError : public InputError {
 public:
  SetupError(std::string key, const std::string& message)
      : InputError(message), key_(std::move(key)) {}

  /// The dotted path of the scene key at fault, such as "boundaries.left".
  [[nodiscard]] const std::string& key() const { return key_; }

 private:
  std::string key_;
};

}  // namespace eddyline
