// Bodies that the flow moves.

#include <numbers>

#include "support/published.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

class Mount : public Physics {
 protected:
  /// The times at which the first body's y rose through zero.
  static std::vector<double> rises(const Trial& trial) {
    std::vector<double> times;
    for (std::size_t n = 1; n < trial.history.size(); ++n) {
      const double before = trial.history[n - 1].bodies[0].displacement[1];
      const StepReport& step = trial.history[n];
      const double after = step.bodies[0].displacement[1];
      if (before < 0 && after >= 0) times.push_back(step.time - step.dt * after / (after - before));
    }
    return times;
  }
};
ON_EACH_BACKEND(Mount);

/// A cylinder whose density is `ratio` times the fluid's, in fluid that is all but inviscid.
constexpr const char* open_water = R"yaml(
parameters: {ratio: 1, m: ratio*pi/4}
domain: {x: [-20, 20], y: [-20, 20], cell_size: 1/24, refine: {x: [-0.7, 0.7], y: [-0.8, 0.8], growth: 1.15}}
fluid: {viscosity: 1e-6}
bodies: [{name: rod, circle: {center: [0, 0], radius: 0.5}, mount: {mass: m, y: free}}]
time: {end: 0.2, step: 0.01}
)yaml";

TEST_P(Mount, ABodyOfAnyDensityStartsToRiseOrSinkWithItsAddedMass) {
  for (const double ratio : {0.01, 0.2, 0.9, 5.0}) {
    const Trial trial = run(open_water, {fmt::format("ratio={}", ratio), "forcing.y=-1",
                                         "bodies.rod.mount.y={load: -m}"});
    const double acceleration = (1 - ratio) / (1 + ratio);
    EXPECT_NEAR(trial.last().bodies[0].displacement[1], acceleration * 0.02,
                0.02 * std::abs(acceleration) * 0.02)
        << ratio;
  }
}

TEST_P(Mount, ALightBodyOnASpringSwingsAtItsNaturalFrequency) {
  const Trial trial =
      run(open_water,
          {"ratio=0.2", "bodies.rod.mount.y={stiffness: 10, velocity: 0.02}", "time={end: 6.5}"});
  const std::vector<double> times = rises(trial);
  ASSERT_EQ(times.size(), 3);
  expect_within(0.01, 2 * pi * std::sqrt(1.2 * pi / 4 / 10), (times[2] - times[0]) / 2, "period");
}

TEST_P(Mount, ATorqueTurnsACylinderAgainstItsDamperAndCouetteFlow) {
  Trial trial = start(setup_of(R"yaml(
domain: {x: [-2.13, 2.2], y: [-2.17, 2.1], cell_size: 1/20}
fluid: {viscosity: 0.5}
bodies:
  - {circle: {center: [0, 0], radius: 1}, mount: {inertia: 0.3, angle: {load: 10, damping: 2}}}
  - {circle: {center: [0, 0], radius: 2}, invert: true}
time: {end: 6}
)yaml"));
  const double before = trial.run_to(5).last().bodies[0].displacement[turning];
  const double spin = trial.run_to(6).last().bodies[0].displacement[turning] - before;
  expect_within(0.01, 10 / (2 + 4 * pi * 0.5 * 4 / 3), spin, "spin");
}

TEST_P(Mount, AFreeBodyAndItsFluidEndAtTheSpeedOfTheirJointMomentum) {
  Trial trial = start(setup_of(R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [40, 40]}
fluid: {viscosity: 0.05}
boundaries: {left: periodic, right: periodic, bottom: periodic, top: periodic}
bodies:
  - ellipse: {center: [0.5, 0.5], radii: [0.25, 0.1]}
    angle: 30
    mount: {mass: 0.2*pi*0.025, inertia: 3e-4, x: {velocity: 1}, y: free, angle: {velocity: 200}}
initial: {u: 0.3}
solver: {precision: double}
time: {end: 6}
)yaml"));
  const double mass = 0.2 * pi * 0.025;
  const double fluid = trial.simulation->areas().fluid;
  const double momentum = mass + fluid * trial.last().mean_velocity.x;
  const double before = trial.run_to(5).last().bodies[0].displacement[0];
  const double speed = trial.run_to(6).last().bodies[0].displacement[0] - before;
  expect_within(0.005, momentum / (mass + fluid), speed, "speed");
}

constexpr const char* tank = R"yaml(
parameters: {ratio: 0.2, m: ratio*pi*0.01}
domain: {x: [0, 1], y: [0, 1.5], cell_size: 1/48}
fluid: {viscosity: 2e-3}
forcing: {y: -1}
bodies:
  - name: ball
    circle: {center: [0.5, 0.75], radius: 0.1}
    mount: {mass: m, inertia: m*0.005, x: free, y: {load: -m}, angle: free}
time: {end: 6}
)yaml";

TEST_P(Mount, ABodyStopsAtTheCeilingOrTheFloor) {
  for (const auto& [ratio, way] : {std::pair{"ratio=0.2", 1}, {"ratio=8", -1}}) {
    const Trial trial = run(tank, {ratio});
    const auto height = [sign = way](const StepReport& step) {
      return sign * step.bodies[0].displacement[1];
    };
    EXPECT_NEAR(height(trial.last()), 0.65 - 1.5 / 48, 0.1 / 48) << ratio;
    EXPECT_LT(trial.largest(height), 0.65 - 1.0 / 48) << ratio;
    EXPECT_LT(trial.largest(&StepReport::max_speed), 4) << ratio;
    EXPECT_LT(trial.last().max_speed, 0.2) << ratio;
  }
}

TEST_P(Mount, BodiesComeToRestOnAShelfAndOnOneAnother) {
  const std::string weight = "mount: {mass: 0.1, y: {load: -0.1}}";
  const Trial trial = run(tank, {"bodies=[{circle: {center: [0.5, 0.8], radius: 0.1}, " + weight +
                                 "}, {circle: {center: [0.5, 1.2], radius: 0.1}, " + weight +
                                 "}, {rectangle: {center: [0.5, 0.3], size: [0.6, 0.1]}}]"});
  constexpr double gap = 1.5 / 48;
  EXPECT_NEAR(0.8 + trial.last().bodies[0].displacement[1], 0.45 + gap, 0.2 / 48);
  EXPECT_NEAR(1.2 + trial.last().bodies[1].displacement[1], 0.65 + 2 * gap, 0.4 / 48);
}

TEST_P(Mount, ALightPlateRisesAndSettlesFlatUnderTheCeiling) {
  const Trial trial = run(
      tank, {"bodies.ball={rectangle: {center: [0.5, 0.6], size: [0.4, 0.06]}, angle: 35, "
             "mount: {mass: 0.0048, inertia: 6.5e-5, x: free, y: {load: -0.0048}, angle: free}}",
             "time.end=12"});
  const Coordinates& end = trial.last().bodies[0].displacement;
  EXPECT_NEAR(0.6 + end[1], 1.47 - 1.5 / 48, 0.5 / 48);
  EXPECT_NEAR(std::remainder(end[turning] + 35 * pi / 180, pi), 0, 0.03);
  EXPECT_LT(trial.largest(&StepReport::max_speed), 2);
}

TEST_P(Mount, AFlapThatIsDrawnInItsHingeIsFreeToTurn) {
  const Trial trial =
      run(tank, {"bodies=[{rectangle: {center: [0.7, 1], size: [0.4, 0.06]}, pivot: [0.5, 1], "
                 "mount: {inertia: 0.005, angle: {load: -0.002, stiffness: 0.004, damping: "
                 "0.004}}}, {circle: {center: [0.5, 1], radius: 0.08}}]",
                 "forcing=null", "time.end=20"});
  EXPECT_NEAR(trial.last().bodies[0].displacement[turning], -0.5, 0.01);
}

}  // namespace
}  // namespace eddyline
