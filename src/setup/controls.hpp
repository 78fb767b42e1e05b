// The controls of a flow are the numbers of its set-up that may change between two steps with
// nothing built anew: the constants in its boundary values, forces, sources and paths, the
// amplitudes of its surfaces, its diffusivities, its springs and glides, and its times.
#pragma once

#include <optional>
#include <vector>

#include "setup/flow_setup.hpp"

namespace eddyline {

/// Which of them differ. Times and glides disturb nothing, and are not listed.
struct ControlChanges {
  bool velocities = false;  ///< On the boundary, as are the pressures.
  bool pressures = false;
  bool accelerations = false;  ///< The forcing, and buoyancy.
  bool coefficients = false;   ///< Viscosity, damping and springs.
  bool scalars = false;
  bool paths = false;
  bool surfaces = false;

  [[nodiscard]] bool any() const { return surfaces || any_but_surfaces(); }
  [[nodiscard]] bool any_but_surfaces() const {
    return velocities || pressures || accelerations || coefficients || scalars || paths;
  }
};

/// Gives `to` the controls of `from`; its expressions keep their addresses. Returns nothing if the
/// two differ in more than their controls. `to` may then have taken some of them.
std::optional<ControlChanges> copy_controls(const FlowSetup& from, FlowSetup& to);

/// The controls that kernels evaluate.
std::vector<const Expression*> control_expressions(const FlowSetup& setup);

/// Gives other values for their parameters to all expressions that may vary in time. Throws
/// ExpressionError if one is then a constant that is not finite.
void rebind_expressions(FlowSetup& setup, const Parameters& values, const Parameters& changed);

}  // namespace eddyline
