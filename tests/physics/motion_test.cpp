// Bodies on given paths, against exact solutions, published values and the same body at rest.

#include <gmock/gmock.h>

#include <numbers>

#include "support/published.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

class Motion : public Physics {
 protected:
  static bool is_full_size() { return GetParam() == BackendKind::cuda; }

  /// The integral of value(step) over the steps that end after `from`, over their time.
  template <class Value>
  static double mean_after(const Trial& trial, double from, const Value& value) {
    double sum = 0;
    double time = 0;
    for (const StepReport& step : trial.history) {
      if (step.time <= from) continue;
      sum += value(step) * step.dt;
      time += step.dt;
    }
    return sum / time;
  }
};
ON_EACH_BACKEND(Motion);

constexpr const char* couette = R"yaml(
parameters: {N: 10}
domain: {x: [-2.13, 2.2], y: [-2.17, 2.1], cell_size: 1/N}
fluid: {viscosity: 0.5, density: 3}
bodies:
  - {name: rod, circle: {center: [0, 0], radius: 1}, motion: {angle: deg(t)}}
  - {name: pipe, circle: {center: [0, 0], radius: 2}, invert: true}
solver: {precision: double}
time: {end: 3}
)yaml";
constexpr double couette_torque = 4 * pi * 1.5 * 4 / 3;

TEST_P(Motion, CouetteTorqueConvergesAtSecondOrder) {
  std::vector<double> errors;
  for (const int cells : {10, 20, 40}) {
    const Trial trial = run(couette, {fmt::format("N={}", cells), "solver.viscosity=implicit"});
    const std::vector<BodyLoad>& loads = trial.last().bodies;
    expect_within(cells > 10 ? 0.01 : 0.03, couette_torque, -loads[0].moment,
                  fmt::format("torque_{}", cells));
    EXPECT_NEAR(loads[1].moment, -loads[0].moment, 2e-3 * couette_torque);
    EXPECT_DOUBLE_EQ(loads[0].power, loads[0].moment);
    errors.push_back(std::abs(loads[0].moment + couette_torque));
  }
  expect_between(1.7, 2.4, std::log2(errors.front() / errors.back()) / 2, "order");
}

TEST_P(Motion, CouetteTorqueIsTheSameWhicheverWallTurnsAndHoweverItIsStepped) {
  const auto torque = [&](const Overrides& overrides) {
    return run(couette, overrides).last().bodies[0].moment;
  };
  const double usual = torque({"solver.viscosity=explicit"});
  EXPECT_NEAR(torque({"solver.viscosity=implicit"}), usual, 1e-4 * couette_torque);
  // An ellipse is cut anew at each stage, though this one never changes.
  for (const char* stepping : {"solver.viscosity=explicit", "solver.viscosity=implicit"}) {
    EXPECT_NEAR(
        torque({"bodies.rod={ellipse: {center: [0, 0], radii: [1, 1]}, motion: {angle: deg(t)}}",
                stepping}),
        usual, 1e-4 * couette_torque);
  }
  const Trial outer =
      run(couette, {"bodies.rod.motion=null", "bodies.pipe.motion={angle: deg(t)}"});
  EXPECT_NEAR(outer.last().bodies[0].moment, -usual, 2e-3 * couette_torque);
  EXPECT_NEAR(outer.last().bodies[1].moment, usual, 5e-3 * couette_torque);
}

TEST_P(Motion, AnAcceleratedCylinderFeelsItsAddedMass) {
  const Trial trial = run(R"yaml(
domain: {x: [-30, 30], y: [-30, 30], cell_size: 1/40, refine: {x: [-0.7, 0.8], y: [-0.7, 0.7], growth: 1.1}}
fluid: {viscosity: 1e-6, density: 2}
bodies: [{circle: {center: [0, 0], radius: 0.5}, motion: {x: 0.75*t^2}}]
time: {end: 0.1, step: 0.005}
)yaml");
  const double force =
      mean_after(trial, 0, [](const StepReport& step) { return step.bodies[0].force.x; });
  expect_within(0.02, 2 * pi / 4, -force / 1.5, "added_mass");
  EXPECT_DOUBLE_EQ(trial.last().bodies[0].displacement[0], 0.0075);
}

TEST_P(Motion, ABodyThatGoesWithTheStreamDisturbsNothingEvenAcrossPeriodicSides) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 2], y: [0, 1], cells: [67, 35]}
fluid: {viscosity: 0.01}
boundaries: {left: periodic, right: periodic, bottom: periodic, top: periodic}
initial: {u: 1, v: -0.6}
forcing: {x: 0.5}
bodies: [{airfoil: {naca: "4412", leading_edge: [1, 0.5], chord: 0.6}, motion: {x: t + t^2/4, y: -0.6*t}}]
solver: {precision: double}
time: {end: 2}
)yaml");
  EXPECT_LT(trial.largest_in_fluid([](Point /*at*/, const Sample& flow) {
    return std::hypot(flow.u - 2, flow.v + 0.6);
  }),
            1e-9);
  // The forcing accelerates the fluid, so no pressure does. What is left is the error in the area
  // of a body that is only 2.5 cells thick, as it crosses cells.
  const double weight = 0.5 * trial.simulation->areas().bodies[0];
  EXPECT_LT(trial.largest([](const StepReport& step) { return length(step.bodies[0].force); }),
            0.02 * weight);
}

TEST_P(Motion, ATowedCylinderHasTheDragOfAFixedOne) {
  // A row of cylinders between slip walls, seen from the fluid and from the cylinder.
  constexpr const char* channel = R"yaml(
parameters: {N: 40, U: 1}
domain: {x: [0, 16], y: [-3, 3], cell_size: 1/N}
fluid: {viscosity: 1/40}
reference: {length: 1, velocity: 1}
boundaries: {left: periodic, right: periodic, bottom: slip, top: slip}
bodies: [{name: rod, circle: {center: [4, 0.0071], radius: 0.5}}]
time: {end: 10}
)yaml";
  const Overrides size =
      is_full_size() ? Overrides{} : Overrides{"N=20", "time.end=6", "domain.x=[0, 10]"};
  const auto with = [&](const char* more) {
    Overrides all = size;
    all.emplace_back(more);
    return run(channel, all);
  };
  const Trial fixed = with("initial.u=1");
  const Trial towed = with("bodies.rod.motion={x: -t}");
  const double from = towed.last().time - 2;
  const auto drag = [](const StepReport& step) { return step.bodies[0].force.x; };
  const double mean = mean_after(towed, from, drag);
  expect_within(is_full_size() ? 0.01 : 0.02, mean_after(fixed, from, drag), mean, "drag");

  // The drag still falls slowly, so its noise is what departs from the fixed one's curve.
  const auto departure = [&](const StepReport& step) {
    const auto after = std::ranges::lower_bound(fixed.history, step.time, {}, &StepReport::time);
    const double share = (after->time - step.time) / after->dt;
    return drag(step) - std::lerp(drag(*after), drag(*(after - 1)), share);
  };
  const double offset = mean_after(towed, from, departure);
  const double noise = std::sqrt(mean_after(
      towed, from, [&](const StepReport& step) { return square(departure(step) - offset); }));
  expect_between(0, is_full_size() ? 0.005 : 0.015, noise / mean, "noise");
}

TEST_P(Motion, APistonDrivesOutWhatItDisplaces) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 4], y: [0, 1], cells: [128, 32]}
fluid: {viscosity: 0.02}
boundaries: {left: outflow, right: outflow}
bodies: [{rectangle: {center: [1, 0.5], size: [0.5, 1.4]}, motion: {x: 0.5*t}}]
time: {end: 2}
)yaml");
  // The cells in its two corners may be left out.
  EXPECT_NEAR(trial.last().boundaries[1].flow_rate, -0.5, 0.5 * 2 / 32);
  EXPECT_NEAR(trial.last().boundaries[0].flow_rate, 0.5, 0.5 * 2 / 32);
}

TEST_P(Motion, ABodyMayPassThroughAnotherAndOutOfAClosedBox) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 2], y: [0, 1], cells: [64, 32]}
fluid: {viscosity: 0.01}
bodies:
  - {circle: {center: [0.3, 0.52], radius: 0.15}, motion: {x: t, angle: 90*t}}
  - {rectangle: {center: [1, 0.4], size: [0.3, 0.3]}, angle: 25}
time: {end: 2.2}
)yaml");
  EXPECT_LT(trial.largest(&StepReport::max_speed), 12);
}

TEST_P(Motion, APathThatJumpsIsRefusedByName) {
  Trial trial = start(setup_of(couette, {"bodies.rod.motion={x: 0.7*(t > 0.01)}"}));
  EXPECT_THAT([&] { trial.run_to(1); }, testing::ThrowsMessage<SetupError>(
                                            testing::HasSubstr("'rod' would jump by 7 cells")));
}

}  // namespace
}  // namespace eddyline
