// Viscosities that depend on the shear rate, on scalars and on the place.

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "support/trial.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

class Rheologies : public Physics {
 protected:
  static constexpr std::array steppings{"solver.viscosity=explicit", "solver.viscosity=implicit"};

  /// Half of a channel, or a pipe.
  static constexpr const char* duct = R"yaml(
parameters: {N: 24, n: 0.5}
domain: {x: [0, 1], y: [0, 1], cells: [4, N]}
fluid: {viscosity: shear_rate^(n - 1)}
boundaries: {left: periodic, right: periodic, bottom: slip}
forcing: {x: 1}
time: {end: 8}
)yaml";

  static constexpr const char* couette = R"yaml(
parameters: {N: 48, n: 0.5}
domain: {x: [-2.13, 2.07], y: [-2.09, 2.11], cells: [N, N]}
fluid: {viscosity: shear_rate^(n - 1)}
bodies:
  - {name: rod, circle: {center: [0, 0], radius: 1}, motion: {angle: deg(t)}}
  - {name: cup, circle: {center: [0, 0], radius: 2}, invert: true}
time: {end: 1.5}
)yaml";

  static double flow_rate(const Trial& trial) { return trial.last().boundaries[0].flow_rate; }
};
ON_EACH_BACKEND(Rheologies);

TEST_P(Rheologies, APowerLawFillsAChannelAndAPipeWithItsExactFlow) {
  for (const double n : {0.5, 1.5}) {
    for (const char* stepping : {"solver.viscosity=auto", steppings[n > 1 ? 0 : 1]}) {
      const std::string power = fmt::format("n={}", n);
      EXPECT_NEAR(flow_rate(run(duct, {power, stepping})) / (n / (2 * n + 1)), 1, 4e-3)
          << n << stepping;
      const Trial pipe = run(duct, {power, stepping, "domain.axisymmetric=true", "forcing.x=2"});
      EXPECT_NEAR(flow_rate(pipe) / (pi * n / (3 * n + 1)), 1, 4e-3) << n << stepping;
    }
  }
}

TEST_P(Rheologies, AFluidThatThickensSteeplySettlesUnderLongImplicitSteps) {
  for (const double n : {1.8, 2.0, 3.0, 4.0}) {
    for (const char* stepping : {"solver.viscosity=auto", steppings[1]}) {
      const Trial trial = run(duct, {fmt::format("n={}", n), stepping, "forcing.x=10"});
      EXPECT_NEAR(flow_rate(trial) / (n / (2 * n + 1) * std::pow(10, 1 / n)), 1, 4e-3)
          << n << stepping;
    }
  }
}

TEST_P(Rheologies, APowerLawBetweenCylindersHasItsExactTorqueAndWallShear) {
  for (const auto& [n, stepping] : {std::pair{0.5, steppings[1]}, {1.5, steppings[0]}}) {
    const double torque = 2 * pi * std::pow(2 / (n * (1 - std::pow(2, -2 / n))), n);
    const Trial trial = run(couette, {fmt::format("n={}", n), stepping});
    EXPECT_NEAR(trial.last().bodies[0].moment / torque, -1, 0.02) << n << stepping;
    EXPECT_NEAR(trial.last().bodies[1].moment / torque, 1, 0.02) << n << stepping;

    const Point at{std::cos(2), std::sin(2)};
    const Grid& grid = trial.setup.flow.grid;
    const WallSample wall = trial.simulation->sample_walls(std::make_shared<std::vector<WallSite>>(
        1, WallSite{at, at, {grid.x.cell_at(at.x), grid.y.cell_at(at.y)}}))[0];
    EXPECT_NEAR(2 * pi * cross(at, wall.friction) / torque, -1, 0.05) << n << stepping;
  }
}

/// Without the transposed gradient, a rigid rotation would be under stress.
TEST_P(Rheologies, AFluidThatTurnsAsAWholeHasNoStressWhateverItsViscosity) {
  // An implicit step splits the turning from the pressure, with any viscosity.
  for (const auto& [stepping, tolerance] : {std::pair{steppings[0], 1e-5}, {steppings[1], 0.02}}) {
    const Trial trial =
        run(couette, {stepping, "fluid.viscosity=0.5*exp(sin(x + 2*y))", "N=32",
                      "initial={u: -y, v: x}", "bodies.cup.motion.angle=deg(t)", "time.end=0.5"});
    EXPECT_NEAR(trial.largest_in_fluid([](Point at, const Sample& flow) {
      return std::hypot(flow.u + at.y, flow.v - at.x);
    }),
                0, tolerance)
        << stepping;
    EXPECT_NEAR(trial.last().bodies[0].moment, 0, 2 * tolerance) << stepping;
  }
}

TEST_P(Rheologies, AViscosityThatFallsWithTheTemperatureBendsCouettesProfile) {
  for (const char* stepping : steppings) {
    const Trial trial = run(duct, {stepping, "fluid.viscosity=exp(-2*(T - 300))", "forcing.x=0",
                                   "time.end=5", "boundaries.bottom=wall", "boundaries.top={u: 1}",
                                   "scalars.T={diffusivity: 1, reference: 300, initial: 300 + y}",
                                   "scalars.T.boundaries={bottom: 300, top: 301}"});
    EXPECT_NEAR(trial.largest_in_fluid([](Point at, const Sample& flow) {
      return std::abs(flow.u - std::expm1(2 * at.y) / std::expm1(2));
    }),
                0, 2e-3)
        << stepping;
  }
}

TEST_P(Rheologies, ALawThatIsConstantGivesTheFlowOfThatViscosity) {
  constexpr const char* scene = R"yaml(
domain: {x: [0, 3], y: [0, 1], cell_size: 1/20, refine: {x: [0.5, 1.5]}}
fluid: {viscosity: 0.02}
reference: {viscosity: 0.007}
boundaries: {left: {type: pressure, p: 3}, right: outflow}
bodies:
  - {circle: {center: [0.8, 0.45], radius: 0.2}, motion: {y: 0.1*sin(5*t)}}
  - {plate: {from: [1.3, 0.3], to: [1.7, 0.6], thickness: 0.004}}
solver: {precision: double, tolerance: 1e-11}
initial: {noise: {amplitude: 0}}
time: {end: 0.2, step: 0.005}
)yaml";
  for (const char* stepping : steppings) {
    const StepReport plain = run(scene, {stepping, "reference=null"}).last();
    for (const char* law : {"fluid.viscosity=0.02 + 0*shear_rate", "fluid.viscosity=0.02 + 0*x"}) {
      const StepReport same = run(scene, {stepping, law}).last();
      EXPECT_NEAR(same.kinetic_energy / plain.kinetic_energy, 1, 1e-5) << stepping << law;
      for (const int body : {0, 1})
        EXPECT_NEAR(length(same.bodies[body].force - plain.bodies[body].force), 0, 1e-5)
            << stepping << law;
    }
  }
}

TEST_P(Rheologies, AViscosityThatTurnsNegativeStopsTheRun) {
  EXPECT_THAT([] { run(duct, {"fluid.viscosity=1 - c", "scalars.c={source: 1}"}); },
              testing::ThrowsMessage<SetupError>(testing::HasSubstr("turns negative")));
}

}  // namespace
}  // namespace eddyline
