// The numbers that a step gives, each by its path in the summary.
#pragma once

#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "output/summary.hpp"
#include "run/recorders/surface_profiles.hpp"
#include "simulation/simulation.hpp"

namespace eddyline {

inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

/// What is known at the end of a step.
struct StepState {
  const Setup& setup;
  const StepReport& report;
  const Areas& areas;
  std::span<const WallShear> shear;  ///< Of each body, if a quantity needs it.
  std::span<const double> results;   ///< Those that have been worked out.
};

/// It holds for the set-up that it was made for.
struct StepQuantity {
  QuantityName name;
  std::function<double(const StepState&)> value;
  bool needs_shear = false;
  /// Whether it holds over the step, as loads and rates do, and not just at its end.
  bool is_step_mean = false;
};

/// Those that the solver gives: of the bodies, the probes, the boundaries, the fluid and the
/// scalars; and the reference values.
std::vector<StepQuantity> measured_quantities(const Setup& setup);

/// Of those, what a duct's table in time has: its pressure drop, and the flow rate at each port.
std::vector<StepQuantity> duct_quantities(const FlowSetup& flow);

/// Of those, the mean and the highest wall shear stress of each body.
std::vector<StepQuantity> shear_quantities(const FlowSetup& flow);

/// With a turbulence model: each body's drag in its two parts, and its y⁺.
std::vector<StepQuantity> wall_law_quantities(const Setup& setup);

/// What a run derives without being asked: those, a duct's pumping power, the heat at each place
/// that passes any, and how well scalars are mixed at the outlets.
std::vector<StepQuantity> usual_quantities(const Setup& setup);

/// The set-up's `results`. A path that it does not have gives no value.
std::vector<StepQuantity> result_quantities(const Setup& setup);

/// Throws a SetupError if a result has a path that no stage of the run has.
void check_results(const Setup& setup);

}  // namespace eddyline
