// Flows about an axis of revolution, against exact solutions and conservation.

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "support/trial.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Axisymmetric : public Physics {
 protected:
  static constexpr std::array steppings{"solver.viscosity=explicit", "solver.viscosity=implicit"};

  static constexpr const char* pipe = R"yaml(
parameters: {N: 16}
domain: {x: [0, 0.5], y: [0, 1], cells: [8, N], axisymmetric: true}
fluid: {viscosity: 1}
boundaries: {left: periodic, right: periodic}
forcing: {x: 8}
solver: {precision: double}
time: {end: 3}
)yaml";

  static constexpr const char* tube = R"yaml(
parameters: {N: 16}
domain: {x: [-3, 3], y: [0, 1], cell_size: 1/N, axisymmetric: true}
fluid: {viscosity: 0.1}
boundaries: {right: outflow}
solver: {precision: double}
time: {end: 0.02}
)yaml";

  static double entering(const Trial& trial) { return trial.last().boundaries[0].flow_rate; }
  static double leaving(const Trial& trial) { return -trial.last().boundaries[1].flow_rate; }
};
ON_EACH_BACKEND(Axisymmetric);

TEST_P(Axisymmetric, APipeCarriesHagenAndPoiseuillesFlowAtSecondOrder) {
  for (const char* stepping : steppings) {
    const double coarse = entering(run(pipe, {stepping})) / pi - 1;
    const double fine = entering(run(pipe, {stepping, "N=32"})) / pi - 1;
    EXPECT_NEAR(fine, 0, 1.1e-3) << stepping;
    EXPECT_NEAR(coarse / fine, 4, 0.1) << stepping;
  }
}

TEST_P(Axisymmetric, WallsThatAreCutFromTheGridHoldTheWeightOfAnAnnulus) {
  const double gap = 0.81 - 0.09;
  const double exact =
      pi * (0.9 * 0.9 * 0.9 * 0.9 - 0.3 * 0.3 * 0.3 * 0.3 - square(gap) / std::log(3));
  for (const char* stepping : steppings) {
    const Trial trial = run(pipe, {stepping, "N=47", "time.end=0.6",
                                   "bodies=[{rectangle: {center: [0, 0], size: [9, 0.6]}}, "
                                   "{rectangle: {center: [0, 0], size: [9, 1.8]}, invert: true}]"});
    const std::vector<BodyLoad>& loads = trial.last().bodies;
    EXPECT_NEAR(entering(trial) / exact, 1, 4 / square(0.6 * 47)) << stepping;  // as (h/gap)²
    EXPECT_NEAR((loads[0].force.x + loads[1].force.x) / (8 * pi * gap * 0.5), 1, 2e-3) << stepping;
    EXPECT_EQ(loads[0].force.y, 0);
    EXPECT_EQ(loads[0].moment, 0);
  }
}

TEST_P(Axisymmetric, AHollowThatIsClosedAlongTheAxisHasNoWallThere) {
  const auto flow_with = [](const std::string& low) {
    return entering(
        run(pipe, {"time.end=0.3", fmt::format("bodies=[{{polygon: {{points: [[-4, {0}], [4, {0}], "
                                               "[4, 0.9], [-4, 0.9]]}}, invert: true}}]",
                                               low)}));
  };
  EXPECT_NEAR(flow_with("0") / flow_with("-0.9"), 1, 1e-9);
}

/// The slowest ring vortex between slip walls, whose stream function is r·J₁(k·r)·sin(π·x).
TEST_P(Axisymmetric, RingVorticesDecayAtStokessRate) {
  constexpr double k = 3.8317059702;  // the first zero of J₁
  const auto decay_error = [&](const char* stepping, int cells) {
    Trial trial = start(setup_of(R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [N, N], axisymmetric: true}
parameters: {N: 16}
fluid: {viscosity: 1}
boundaries: {left: slip, right: slip, top: slip}
initial: {v: 1e-6*y*(1 - y)*cos(pi*x)}
solver: {precision: double}
time: {end: 0.3}
)yaml",
                                 {stepping, fmt::format("N={}", cells)}));
    const double before = trial.run_to(0.25).last().kinetic_energy;
    const double rate = std::log(before / trial.run_to(0.3).last().kinetic_energy) / 0.1;
    return rate / (k * k + pi * pi) - 1;
  };
  const double fine = decay_error(steppings[0], 32);
  EXPECT_NEAR(fine, 0, 2e-3);
  EXPECT_NEAR(decay_error(steppings[0], 16) / fine, 4, 0.2);
  EXPECT_NEAR(decay_error(steppings[1], 32), 0, 3e-3);
}

TEST_P(Axisymmetric, InflowsJetsAndPistonsHaveTheFlowRatesOfTheWholeRevolution) {
  struct Source {
    const char* setting;
    double flow_rate;
    double tolerance;
  };
  const std::array sources{
      Source{"boundaries.left={type: inflow, u: 1 - y^2}", pi / 2, 1e-7},
      Source{"boundaries.left=[{type: inflow, from: 0.13, to: 0.52, u: 2}]",
             2 * pi * (0.52 * 0.52 - 0.13 * 0.13), 1e-7},
      Source{"boundaries.top=[{type: inflow, from: 0, to: 0.4, v: -1}]", 0.8 * pi, 1e-7},
      // The wall is cut into panels, whose radius is that of their middle.
      Source{"bodies=[{circle: {center: [0, 0], radius: 0.4}, surface: {normal: 1}}]", 0.64 * pi,
             1e-3}};
  for (const auto& [setting, flow_rate, tolerance] : sources) {
    for (const char* cells : {"N=11", "N=23"}) {
      const Trial trial = run(tube, {setting, cells});
      double left = 0;
      for (const BoundaryFlux& flux : trial.last().boundaries)
        left += std::min(flux.flow_rate, 0.0);
      EXPECT_NEAR(-left / flow_rate, 1, tolerance) << setting << cells;
    }
  }
  const Trial piston =
      run(tube, {"boundaries.left=outflow",
                 "bodies=[{rectangle: {center: [0, 0], size: [1, 3]}, motion: {x: 2*t}}]"});
  EXPECT_NEAR(leaving(piston), 2 * pi, 1e-6);
}

TEST_P(Axisymmetric, ASphereHasArchimedesForceAndHalfItsMassAdded) {
  constexpr const char* scene = R"yaml(
domain: {x: [-12, 12], y: [0, 12], cell_size: 1/32, refine: {x: [-0.7, 0.7], y: [0, 0.7], growth: 1.15}, axisymmetric: true}
fluid: {viscosity: 1e-7}
boundaries: {left: outflow, right: outflow, top: slip}
bodies: [{name: ball, circle: {center: [0, 0], radius: 0.5}}]
solver: {precision: double}
time: {end: 0.1, step: 0.01}
)yaml";
  const double volume = pi / 6;
  EXPECT_NEAR(run(scene, {"forcing.x=-2"}).last().bodies[0].force.x / (2 * volume), 1, 2e-3);
  EXPECT_NEAR(run(scene, {"bodies.ball.motion.x=t^2/2"}).last().bodies[0].force.x / volume, -0.5,
              0.01);
  // Twice as dense as the fluid, it falls with (2 − 1)/(2 + ½) of gravity.
  const Trial falling =
      run(scene, {"forcing.x=-1", "bodies.ball.mount={mass: pi/3, x: {load: -pi/3}}"});
  EXPECT_NEAR(falling.last().bodies[0].displacement[0] / -0.005, 0.4, 0.008);
}

TEST_P(Axisymmetric, ASphereInATubeHasTheSameDragInEitherFrame) {
  for (const char* stepping : steppings) {
    const Overrides common{stepping, "fluid.viscosity=0.3", "time.end=1.5",
                           "solver.precision=single"};
    Overrides held = common;
    held.insert(held.end(),
                {"bodies=[{circle: {center: [0, 0], radius: 0.5}}]",
                 "boundaries.left={type: inflow, u: 1}", "boundaries.top={u: 1}", "initial.u=1"});
    Overrides towed = common;
    towed.emplace_back("bodies=[{circle: {center: [0.75, 0], radius: 0.5}, motion: {x: -t}}]");
    const Trial moving = run(tube, towed);
    double impulse = 0;
    double span = 0;
    for (const StepReport& report : moving.history) {
      if (report.time < 1.25) continue;
      impulse += report.bodies[0].force.x * report.dt;
      span += report.dt;
    }
    EXPECT_NEAR(impulse / span / run(tube, held).last().bodies[0].force.x, 1, 0.02) << stepping;
  }
}

/// For a ratio of radii of 0.5, Taylor's vortices set in at Re 68.2.
TEST_P(Axisymmetric, TaylorVorticesFormByThemselvesAboveTheirThreshold) {
  const auto radial_speed = [](int reynolds) {
    return run(R"yaml(
domain: {x: [0, 2], y: [1, 2], cells: [24, 16], axisymmetric: true}
boundaries: {left: periodic, right: periodic, bottom: {type: wall, w: 1}}
fluid: {viscosity: 1}
time: {end: 200}
)yaml",
               {fmt::format("fluid.viscosity=1/{}", reynolds)})
        .largest_in_fluid([](Point /*at*/, const Sample& flow) { return std::abs(flow.v); });
  };
  EXPECT_LT(radial_speed(55), 1e-4);
  EXPECT_GT(radial_speed(90), 0.03);
}

TEST(AxisymmetricScene, WhatCannotRevolveIsRefused) {
  const auto refuses = [](const std::string& setting, const char* cause) {
    EXPECT_THAT(
        [&] {
          setup_of(
              "{domain: {x: [-2, 2], y: [0, 1], cells: [32, 8], axisymmetric: true}, "
              "fluid: {viscosity: 1}, time: {end: 1}}",
              {setting});
        },
        ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  refuses("bodies=[{circle: {center: [0, 0.1], radius: 0.3}}]", "lies across the axis");
  refuses("bodies=[{ellipse: {center: [0, 0], radii: [0.5, 0.2]}, angle: 10}]",
          "lies across the axis");
  refuses("bodies=[{circle: {center: [0, 0.5], radius: 0.2}, motion: {y: t}}]", "only along x");
  refuses("boundaries.bottom=wall", "is the axis");
  refuses("boundaries={bottom: periodic, top: periodic}", "cannot be periodic");
  refuses("domain.y=[-1, 1]", "is the radius");
  refuses("forcing.y=-9.81", "along x");
}

}  // namespace
}  // namespace eddyline
