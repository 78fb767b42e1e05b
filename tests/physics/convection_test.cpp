// Buoyant flows against published values. A CPU gets coarser grids, or only the cheaper cases.

#include "support/published.hpp"

namespace eddyline {
namespace {

class ConvectionBenchmarks : public Physics {
 protected:
  static bool is_full_size() { return GetParam() == BackendKind::cuda; }
};
ON_EACH_BACKEND(ConvectionBenchmarks);

// De Vahl Davis (1983), Int. J. Numer. Meth. Fluids 3, 249; at 1e6, Le Quéré (1991), Computers &
// Fluids 20, 29.
TEST_P(ConvectionBenchmarks, HeatedCavity) {
  struct Case {
    const char* rayleigh;
    double nusselt;
    int cells_on_cpu;
  };
  for (const auto& [rayleigh, nusselt, cells_on_cpu] :
       {Case{"1e3", 1.118, 32}, {"1e4", 2.243, 64}, {"1e5", 4.519, 0}, {"1e6", 8.8252, 0}}) {
    Overrides overrides{fmt::format("Ra={}", rayleigh)};
    if (!is_full_size() && cells_on_cpu == 0) continue;
    if (!is_full_size()) overrides.push_back(fmt::format("N={}", cells_on_cpu));
    const Trial trial = run(bundled("heated-cavity", overrides));
    EXPECT_TRUE(trial.last().steady) << rayleigh;
    const std::vector<double>& rates = trial.last().scalars[0].rates;
    const double diffusivity = trial.setup.flow.scalars[0].diffusivity;
    expect_within(0.005, nusselt, rates[0] / diffusivity, fmt::format("nusselt_{}", rayleigh));
    EXPECT_NEAR(rates[1], -rates[0], 1e-3 * rates[0]);
  }
}

// Chandrasekhar (1961), Hydrodynamic and Hydromagnetic Stability, chapter II.
TEST_P(ConvectionBenchmarks, OnsetOfConvection) {
  const auto growth_rate = [&](double rayleigh) {
    Trial trial = start(bundled(
        "rayleigh-benard",
        {fmt::format("Ra={}", rayleigh), is_full_size() ? "N=64" : "N=32", "Pr=1", "W=2*pi/3.117",
         "initial=null", "scalars.temperature.initial=1 - y + 1e-4*sin(pi*y)*cos(3.117*x)",
         "solver.precision=double"}));
    // By then the other modes have died away.
    const double early = trial.run_to(20).last().kinetic_energy;
    return std::log(trial.run_to(40).last().kinetic_energy / early) / 40;
  };
  const double below = growth_rate(1660);
  const double above = growth_rate(1760);
  EXPECT_LT(below, 0);
  EXPECT_GT(above, 0);
  expect_within(0.01, 1707.76, std::lerp(1660, 1760, below / (below - above)), "rayleigh");
}

}  // namespace
}  // namespace eddyline
