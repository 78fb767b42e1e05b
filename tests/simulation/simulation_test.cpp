#include "support/trial.hpp"

namespace eddyline {
namespace {

class Simulations : public Physics {};

constexpr const char* couette = R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [8, 16]}
fluid: {viscosity: 0.5}
boundaries: {left: periodic, right: periodic, top: {type: wall, u: 2}}
time: {end: 20, until: steady}
lines:
  across: {from: [1, 0], to: [0, 1], points: 7}
  along: {from: [0, 0.25], to: [1, 0.25], points: 2}
)yaml";

TEST_P(Simulations, LinesFollowOneAnotherAndReachTheWalls) {
  const Trial trial = run(couette);
  ASSERT_TRUE(trial.last().steady);
  const std::span<const Sample> samples = trial.simulation->sample_lines().flow;
  ASSERT_EQ(samples.size(), 9);
  for (int n = 0; n < 9; ++n) {
    EXPECT_NEAR(samples[n].u, n < 7 ? n / 3.0 : 0.5, 1e-4);  // linear, so exact once steady
    EXPECT_NEAR(samples[n].vorticity, -2, 1e-3);
  }
}

TEST_P(Simulations, AFlowThatOscillatesOrWaitsIsNotSteady) {
  EXPECT_FALSE(run(couette, {"boundaries.top.u=1 + 0.01*sin(5*t)"}).last().steady);
  EXPECT_GT(run(couette, {"boundaries.top.u=if(t > 7, 1, 0)"}).last().time, 8);
}

TEST_P(Simulations, AFlowThatDiesAwayIsSteadyInTheEnd) {
  const Trial trial = run(couette, {"boundaries.top=wall", "initial.u=sin(pi*y)"});
  EXPECT_TRUE(trial.last().steady);
  EXPECT_LT(trial.last().max_speed, 1e-5);
}

TEST_P(Simulations, AHostSnapshotKeepsItsValuesWhileTheFlowGoesOn) {
  Trial trial = start(setup_of(couette));
  const HostSnapshot early = trial.run_to(0.1).simulation->host_snapshot();
  const double before = early.value(early.fields.u, {3, 8});
  const HostSnapshot late = trial.run_to(1).simulation->host_snapshot();
  EXPECT_EQ(early.time, 0.1);
  EXPECT_EQ(early.value(early.fields.u, {3, 8}), before);
  EXPECT_GT(late.value(late.fields.u, {3, 8}), 2 * before);
}

ON_EACH_BACKEND(Simulations);

}  // namespace
}  // namespace eddyline
