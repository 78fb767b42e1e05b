// The turbulence model and its wall law, against friction laws, symmetry and conservation.

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "simulation/steady/steady_search.hpp"
#include "support/trial.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

class TurbulentFlows : public Physics {
 protected:
  /// The forcing is that of the direct simulation of Lee and Moser (2015), whose mean speed is 1.
  static constexpr const char* channel = R"yaml(
parameters: {N: 32, u_tau: 0.0414872}
domain: {x: [0, 0.5], y: [0, 2], cells: [4, N]}
fluid: {viscosity: 8e-6}
turbulence: spalart-allmaras
reference: {length: 2, velocity: 1}
boundaries: {left: periodic, right: periodic}
forcing: {x: u_tau^2}
time: {until: steady}
)yaml";

  /// Of diameter 1, with a friction factor of 0.018.
  static constexpr const char* pipe = R"yaml(
domain: {x: [0, 0.5], y: [0, 0.5], cells: [4, 16], axisymmetric: true}
fluid: {viscosity: 1e-5}
turbulence: spalart-allmaras
reference: {length: 1, velocity: 1}
boundaries: {left: periodic, right: periodic}
forcing: {x: 0.009}
time: {until: steady}
)yaml";

  /// A plate of length 1 and no thickness, along a stream at the angle a.
  static constexpr const char* plate = R"yaml(
parameters: {a: 0}
domain:
  x: [-10, 10]
  y: [-10, 10]
  cell_size: 0.01
  refine: {x: [-0.05, 1.1], y: [-0.08, 0.08 + sin(rad(a))], growth: 1.3}
fluid: {viscosity: 1e-6}
turbulence: spalart-allmaras
stream: {speed: 1, angle: a}
reference: {length: 1}
bodies:
  - plate: {from: [0, 0.003], to: [cos(rad(a)), 0.003 + sin(rad(a))], thickness: 1e-5}
)yaml";

  static Trial settle(eddyline::Setup setup) {
    Trial trial = start(std::move(setup));
    const SteadySearch search = search_for_steady_state(
        *trial.simulation, placement(), [](const StepReport& /*report*/) { return true; });
    EXPECT_GT(search.steps, 0);
    EXPECT_FALSE(search.has_given_up);
    trial.run_to(100 * trial.simulation->step_limit());
    EXPECT_TRUE(trial.last().steady);
    return trial;
  }

  static Trial settle(const std::string& yaml, const Overrides& overrides = {}) {
    return settle(setup_of(yaml, overrides));
  }

  static double mean_speed(const Trial& trial) { return length(trial.last().mean_velocity); }
};
ON_EACH_BACKEND(TurbulentFlows);

// The friction coefficient goes as the inverse square of the speed, so 2% here is 4% of that.
TEST_P(TurbulentFlows, AChannelHasTheFrictionOfTheDirectSimulation) {
  EXPECT_NEAR(mean_speed(settle(channel)), 1, 0.02);
  EXPECT_NEAR(mean_speed(settle(channel, {"fluid.viscosity=2.3e-5", "u_tau=0.0458794"})), 1, 0.02);
  EXPECT_NEAR(mean_speed(settle(channel, {"domain={x: [0, 0.5], y: [0, 2], cell_size: 0.04, "
                                          "refine: {y: [0, 0.2], growth: 1.03}}"})),
              1, 0.02);
}

TEST_P(TurbulentFlows, ItHasThatAtAnySlopeAndItsWallsTakeTheWholeForcing) {
  for (const char* slope : {"run=1", "run=2"}) {
    const Trial trial = settle(bundled("turbulent-channel", {slope}));
    EXPECT_NEAR(mean_speed(trial), 1, 0.02) << slope;
    EXPECT_NEAR(length(trial.last().bodies[0].force) /
                    (square(0.0414872) * trial.simulation->areas().fluid),
                1, 0.002)
        << slope;
  }
}

TEST_P(TurbulentFlows, APipeFollowsColebrookFromSmoothToFullyRough) {
  for (const double roughness : {0.0, 3e-4, 3e-3, 0.02}) {
    const double speed = mean_speed(
        settle(pipe, {fmt::format("boundaries.top={{type: wall, roughness: {}}}", roughness)}));
    // With the fall of pressure given, his formula is explicit.
    const double root = std::sqrt(2 * 0.009);
    const double colebrook = -2 * root * std::log10(roughness / 3.7 + 2.51e-5 / root);
    EXPECT_NEAR(speed / colebrook, 1, 0.03) << roughness;
  }
}

TEST_P(TurbulentFlows, APipeHasGnielinskisNusseltNumberInAirAndInWater) {
  for (const double prandtl : {0.7, 7.0}) {
    // The wall takes what the source gives, so the flux is D/4.
    const Trial trial = settle(
        pipe, {fmt::format("scalars.c={{diffusivity: {}, source: 1, boundaries: {{top: 0}}}}",
                           1e-5 / prandtl)});
    const double nusselt = 0.25 * prandtl / 1e-5 / trial.last().scalars[0].places[0].mean;
    const double eighth = 0.018 / 8 / square(mean_speed(trial));
    const double gnielinski = eighth * (1e5 * mean_speed(trial) - 1000) * prandtl /
                              (1 + 12.7 * std::sqrt(eighth) * (std::pow(prandtl, 2.0 / 3) - 1));
    EXPECT_NEAR(nusselt / gnielinski, 1, 0.12) << prandtl;
    EXPECT_NEAR(trial.last().scalars[0].rates[3] / (pi / 8), -1, 0.005) << prandtl;
  }
}

TEST_P(TurbulentFlows, StepsInTimeReachTheSameSteadyState) {
  const Overrides coarse{"N=16", "u_tau=0.05", "initial.u=1"};
  Overrides marching = coarse;
  marching.emplace_back("time={end: 3000}");
  EXPECT_NEAR(mean_speed(run(channel, marching)), mean_speed(settle(channel, coarse)), 1e-3);
}

TEST_P(TurbulentFlows, WallsThatSlideCarryTheSameFlowAlong) {
  const Trial sliding = settle(
      channel, {"boundaries.top={type: wall, u: 0.5}", "boundaries.bottom={type: wall, u: 0.5}"});
  EXPECT_NEAR(mean_speed(sliding) - 0.5, mean_speed(settle(channel)), 1e-3);
}

TEST_P(TurbulentFlows, AThinPlateHasItsDragAtAnyTilt) {
  const auto drag = [](double angle) {
    const Point force = settle(plate, {fmt::format("a={}", angle)}).last().bodies[0].force;
    return force.x * std::cos(angle * pi / 180) + force.y * std::sin(angle * pi / 180);
  };
  // Schlichting's fit, for both sides. The layer has only two cells at the plate's end.
  const double level = drag(0);
  EXPECT_NEAR(level / (0.455 / std::pow(6, 2.58)), 1, 0.1);
  for (const double angle : {3, 10, 30}) EXPECT_NEAR(drag(angle) / level, 1, 0.1) << angle;
}

TEST_P(TurbulentFlows, ATowedBodyHasTheForceOfOneInAStream) {
  constexpr const char* foil = R"yaml(
parameters: {towed: 0}
domain: {x: [-2, 2], y: [-0.6, 0.6], cell_size: 1/100, refine: {y: [-0.1, 0.1], growth: 1.2}}
fluid: {viscosity: 1e-6}
turbulence: spalart-allmaras
reference: {length: 1, velocity: 1}
boundaries: {left: periodic, right: periodic, bottom: slip, top: slip}
bodies: [{airfoil: {naca: 0012, sharp: true, leading_edge: [0.2, 0.003], angle_of_attack: 5}}]
initial: {u: 1 - towed}
time: {end: 1.5}
)yaml";
  const auto impulse = [](const Trial& trial) {
    Point sum;
    for (const StepReport& report : trial.history) {
      if (report.time > 0.5) sum = sum + report.bodies[0].force * report.dt;
    }
    return sum;
  };
  const Point fixed = impulse(run(foil));
  const Point towed = impulse(run(foil, {"towed=1", "bodies.body1.motion={x: -t}"}));
  EXPECT_NEAR(towed.x / fixed.x, 1, 0.15);
  EXPECT_NEAR(towed.y / fixed.y, 1, 0.05);
}

// In a quiet stream a plate stays laminar up to a Reynolds number of millions, and at an intensity
// of 3% only to about 100,000.
TEST_P(TurbulentFlows, WithTransitionAPlateIsLaminarUntilTheStreamIsTurbulent) {
  constexpr const char* floor = R"yaml(
domain: {x: [-0.2, 1], y: [0, 0.5], cell_size: 0.001, refine: {x: [0, 0.004], y: [0, 0.02], growth: 1.15}}
fluid: {viscosity: 2.5e-6}
turbulence: transitional
boundaries: {left: {type: inflow, u: 1, turbulence: 0}, right: outflow, top: outflow, bottom: slip}
bodies: [{rectangle: {center: [1, -0.09998], size: [2, 0.2]}}]
initial: {u: 1}
time: {until: steady, tolerance: 1e-4}
)yaml";
  const auto friction = [&](const Overrides& overrides) {
    return 2 * settle(floor, overrides).last().bodies[0].force.x;
  };
  const double blasius = 1.328 / std::sqrt(4e5);
  const double tripped = friction({"turbulence=spalart-allmaras"});
  EXPECT_NEAR(friction({}) / blasius, 1, 0.1);
  EXPECT_THAT(friction({"boundaries.left.turbulence=0.03"}),
              testing::AllOf(testing::Gt(1.25 * blasius), testing::Lt(0.95 * tripped)));
}

TEST_P(TurbulentFlows, AnInflowBringsItsLevelWhichFadesOnlyNearWalls) {
  const Trial trial = settle(R"yaml(
domain: {x: [0, 4], y: [0, 1], cells: [32, 8]}
fluid: {viscosity: 1e-6}
turbulence: spalart-allmaras
boundaries:
  left: {type: inflow, u: 2, turbulence: {intensity: 0.1, length: 0.05}}
  right: outflow
  bottom: slip
  top: slip
time: {until: steady}
)yaml");
  const double expected = std::pow(0.09, 0.25) * std::sqrt(1.5) * 0.1 * 2 * 0.05;
  EXPECT_NEAR(trial.last().scalars[0].lowest / expected, 1, 1e-3);
  EXPECT_NEAR(trial.last().scalars[0].highest / expected, 1, 1e-3);
}

TEST_P(TurbulentFlows, EddiesMixAScalarThatDoesNotDiffuseAndKeepItsAmount) {
  const Trial trial = run(channel, {"N=16", "initial.u=1", "time={end: 1000}",
                                    "scalars.c={diffusivity: 0, initial: y}"});
  const ScalarReport& mixed = trial.last().scalars[0];
  EXPECT_NEAR(mixed.total, 1, 1e-5);
  EXPECT_LT(mixed.highest - mixed.lowest, 0.01);
}

// The usual fit for a square cavity of air is Nu = 0.047·Ra^⅓. A wall law alone gives a quarter of
// it.
TEST_P(TurbulentFlows, AWarmWallInStillAirGivesItsHeatThoughNoCellResolvesItsLayer) {
  constexpr const char* cavity = R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [32, 32]}
fluid: {viscosity: 0.7e-5}
turbulence: spalart-allmaras
scalars:
  c: {diffusivity: 1e-5, buoyancy: [0, 0.7], initial: 0.5, boundaries: {left: 1, right: 0}}
time: {end: 300}
)yaml";
  const auto nusselt = [](const Overrides& overrides, int place) {
    return run(cavity, overrides).last().scalars[0].rates[place] / 1e-5;
  };
  const double published = 0.047 * std::cbrt(1e10);
  EXPECT_NEAR(nusselt({}, 0) / published, 1, 0.25);
  EXPECT_NEAR(nusselt({"bodies=[{rectangle: {center: [1, 0.5], size: [0.05, 2]}}]",
                       "scalars.c.bodies={body1: 0}"},
                      0) /
                  published,
              1, 0.25);
  // Under a warm ceiling the air lies still.
  EXPECT_LT(nusselt({"scalars.c.boundaries={top: 1, bottom: 0}"}, 3), 0.2 * published);
}

TEST_P(TurbulentFlows, ACopyOfTheStateGoesOnBitForBit) {
  Trial trial =
      start(setup_of(plate, {"a=10", "turbulence=transitional", "time={end: 1}",
                             "scalars.c={diffusivity: 1e-6}", "scalars.c.bodies={body1: 1}"}));
  trial.run_to(0.1);
  const SimulationState copy = trial.simulation->copy_state();
  const auto go_on = [&] {
    for (int step = 0; step < 10; ++step) trial.simulation->step(1);
    return trial.simulation->read_values();
  };
  const StateValues first = go_on();
  trial.simulation->restore_state(copy);
  const StateValues second = go_on();
  EXPECT_EQ(first.velocity, second.velocity);
  EXPECT_EQ(first.scalars, second.scalars);
}

TEST_P(TurbulentFlows, ABluntBodyDoesNotSettleAndTheSearchSaysSo) {
  Trial trial = start(setup_of(R"yaml(
domain: {x: [-4, 10], y: [-4, 4], cell_size: 1/16, refine: {x: [-1, 3], y: [-1, 1], growth: 1.2}}
fluid: {reynolds: 1e5}
stream: {speed: 1}
bodies: [{rectangle: {center: [0, 0.01], size: [1, 1]}}]
)yaml"));
  const auto goes_on = [](const StepReport& /*report*/) { return true; };
  EXPECT_TRUE(search_for_steady_state(*trial.simulation, placement(), goes_on).has_given_up);
  EXPECT_FALSE(trial.run_to(5).last().steady);
}

}  // namespace
}  // namespace eddyline
