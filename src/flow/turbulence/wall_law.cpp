#include "flow/turbulence/wall_law.hpp"

#include <algorithm>

namespace eddyline {

std::vector<double> tabulate_wall_law() {
  constexpr double lowest = 0.01;  // y⁺, up to which u⁺ = y⁺ to ten digits
  constexpr double highest = 1e9;
  constexpr double growth = 1.004;
  const auto slope = [](double y) {
    using Model = SpalartAllmaras<double>;
    return 1 / (1 + Model{1}.eddy_viscosity(Model::kappa * y));
  };
  static const std::vector<double> table =
      LogTable<double>::tabulate([&, y = lowest, u = lowest](double reynolds) mutable {
        reynolds = std::min(reynolds, highest);
        if (reynolds <= square(lowest)) return 1.0;
        while (y * u < reynolds) {
          u += (growth - 1) * y * slope(y * (1 + growth) / 2);
          y *= growth;
        }
        const double back = (y * u - reynolds) / (u + y * slope(y));
        return (y - back) / (u - back * slope(y));
      });
  return table;
}

}  // namespace eddyline
