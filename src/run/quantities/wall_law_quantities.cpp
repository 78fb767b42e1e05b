// What a turbulent run tells of each body's wall.
//
//   friction drag    the wall law's stress, summed over the wall
//   pressure drag    the rest of the drag, since sampled pressures miss the peak at a sharp edge
#include <cstddef>
#include <string>

#include "output/coefficients.hpp"
#include "run/quantities/step_quantity.hpp"

namespace eddyline {

std::vector<StepQuantity> wall_law_quantities(const Setup& setup) {
  std::vector<StepQuantity> all;
  if (!setup.flow.is_turbulent()) return all;
  const std::optional<CoefficientFactors> factors = coefficient_factors(setup);
  for (std::size_t body = 0; body < setup.flow.bodies.size(); ++body) {
    const std::string& name = setup.flow.bodies[body].name;
    const auto add = [&](const char* key, const char* label, const auto& value) {
      all.push_back({{{"bodies", name, key}, name, label}, value, true});
    };
    if (factors) {
      const auto cd = [of = *factors](Point force) { return of.resolved(force).x * of.force; };
      add("cd_friction", "Cd of friction",
          [=](const StepState& now) { return cd(now.shear[body].force); });
      all.back().is_step_mean = true;  // as the drag is, so that the means add up to its mean
      add("cd_pressure", "Cd of pressure", [=](const StepState& now) {
        return cd(now.report.bodies[body].force - now.shear[body].force);
      });
      all.back().is_step_mean = true;
    }
    add("y_plus", "mean y⁺", [=](const StepState& now) { return now.shear[body].y_plus; });
  }
  return all;
}

}  // namespace eddyline
