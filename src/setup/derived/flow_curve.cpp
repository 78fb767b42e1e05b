#include "setup/derived/flow_curve.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace eddyline {

bool depends_on_shear_rate(const FlowSetup& setup) {
  if (!setup.fluid.rheology) return false;
  const std::vector<int> inputs = setup.fluid.rheology->inputs();
  return !inputs.empty() && inputs.back() == std::ssize(setup.scalars);
}

bool has_flow_curve(const FlowSetup& setup) {
  if (!depends_on_shear_rate(setup)) return false;
  const Expression& law = *setup.fluid.rheology;
  return law.inputs().size() == 1 && !law.depends_on(Variable::x) && !law.depends_on(Variable::y) &&
         !law.depends_on(Variable::t);
}

double viscosity_at(const FlowSetup& setup, double shear_rate) {
  if (!setup.fluid.rheology) return setup.fluid.viscosity;
  std::vector<double> inputs(setup.scalars.size() + 1, shear_rate);
  std::ranges::transform(setup.scalars, inputs.begin(), &Scalar::reference);
  const Point middle = setup.grid.bounds().center();
  return (*setup.fluid.rheology)(middle.x, middle.y, 0, inputs);
}

double greatest_thickening(const FlowSetup& setup) {
  constexpr int octaves = 30;     // of the shear rate, on both sides of 1
  constexpr double steepest = 4;  // a jump in the law has no slope to go by
  double most = 1;
  for (int n = -octaves; n < octaves; ++n) {
    const double slope =
        1 + std::log2(viscosity_at(setup, std::exp2(n + 1)) / viscosity_at(setup, std::exp2(n)));
    if (std::isfinite(slope)) most = std::max(most, slope);
  }
  return std::min(most, steepest);
}

}  // namespace eddyline
