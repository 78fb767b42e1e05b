// Sources that depend on the scalars, against exact solutions.

#include <gmock/gmock.h>

#include "support/scalar_trial.hpp"

namespace eddyline {
namespace {

class ReactingScalars : public Physics {};
ON_EACH_BACKEND(ReactingScalars);

TEST_P(ReactingScalars, FollowASecondOrderRateLawAboutALevel) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [8, 8]}
fluid: {viscosity: 1}
scalars:
  a: {initial: 1, source: -a*b}
  b: {initial: 2, source: -a*b}
  heat: {initial: 300, source: 10*a*b}
time: {end: 2, step: 0.25}
)yaml");
  const double left = 1 / (2 * std::exp(2) - 1);
  const std::vector<ScalarReport>& end = trial.last().scalars;
  EXPECT_NEAR(noted("error", end[0].total / left - 1), 0, 0.005);
  EXPECT_NEAR(end[1].total - end[0].total, 1, 1e-5);
  EXPECT_NEAR(end[2].total, 310 - 10 * end[0].total, 1e-4);
}

TEST_P(ReactingScalars, BalanceDiffusionInASlabHoweverLongTheSteps) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 1], y: [0, 0.125], cells: [32, 4]}
fluid: {viscosity: 1}
scalars: {c: {diffusivity: 1, source: -9*c, boundaries: {left: 1}}}
time: {end: 5}
)yaml");
  EXPECT_NEAR(noted("error", rate_at(trial, "left") / (0.125 * 3 * std::tanh(3)) - 1), 0, 0.005);
  EXPECT_NEAR(scalar_at(trial, "right").mean * std::cosh(3), 1, 0.005);
}

/// Burke and Schumann's limit: a − b mixes as if nothing reacted, and one of the two is always 0.
TEST_P(ReactingScalars, StayStableAndPositiveWhenStiff) {
  const Trial trial = run(R"yaml(
domain: {x: [-1, 1], y: [0, 0.125], cells: [64, 4]}
fluid: {viscosity: 1}
scalars:
  product: {diffusivity: 0.1, source: 1e9*a*b}
  a: {diffusivity: 0.1, initial: x < 0, source: -1e9*a*b}
  b: {diffusivity: 0.1, initial: x > 0, source: -1e9*a*b}
time: {end: 0.25}
)yaml");
  const auto exact = [](Point at) {
    return std::erfc(std::abs(at.x) / (2 * std::sqrt(0.025))) / 2;
  };
  EXPECT_LT(noted("error", mean_scalar_error(trial, exact)), 1e-3);
  EXPECT_LT(trial.largest([](const StepReport& step) { return -step.scalars[1].lowest; }), 1e-6);
  EXPECT_NEAR(trial.last().scalars[0].total + trial.last().scalars[1].total, 0.125, 1e-6);
}

TEST_P(ReactingScalars, ThatRunAwayAreReported) {
  EXPECT_THAT(
      [&] {
        run(R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [4, 4]}
fluid: {viscosity: 1}
scalars: {c: {initial: 1, source: c^2}}
time: {end: 2}
)yaml");
      },
      testing::ThrowsMessage<SetupError>(testing::HasSubstr("c is not a finite number")));
}

}  // namespace
}  // namespace eddyline
