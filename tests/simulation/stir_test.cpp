// The brush.

#include <numbers>

#include "simulation/eventful.hpp"

namespace eddyline {
namespace {

class Stirs : public Physics {};

TEST_P(Stirs, AFirmPushGivesItsImpulseOnAnyGridAndAcrossAPeriodicSide) {
  // ∫ 2·(1 − 2^−w) dA, with w = (1 − q²)² and q = r²/R².
  constexpr int rings = 1000;
  double impulse = 0;
  for (int n = 0; n < rings; ++n) {
    impulse += 2 * (1 - std::exp2(-square(1 - square((n + 0.5) / rings)))) / rings;
  }
  impulse *= std::numbers::pi * square(0.15);
  for (const char* cells : {"N=32", "N=75"}) {
    for (const Point at : {Point{0.5, 0.5}, Point{0.02, 0.97}}) {
      Trial trial = start(setup_of(still_box, {cells}));
      stir(trial, 0, at, 0.15, {2, -1});
      const StepReport& report = trial.simulation->report();
      EXPECT_NEAR(report.mean_velocity.x, 2 * impulse, 0.01 * impulse);  // the sum over the faces
      EXPECT_NEAR(report.mean_velocity.y, -impulse, 0.01 * impulse);
      EXPECT_LT(report.divergence, 1e-5);
      const PointSample middle = *trial.simulation->sample_at(at);
      EXPECT_NEAR(middle.u, 1 + impulse, 0.02);  // half of the push, and half of the mean
      EXPECT_EQ(middle.pressure, 0);
    }
  }
}

TEST_P(Stirs, OnlyTheStepAfterAPushProjectsEveryStage) {
  Trial trial = start(setup_of(still_box, {"N=32", "solver.advection=blended"}));
  trial.run_to(0.01);
  stir(trial, 0, {0.5, 0.5}, 0.15, {2, -1});
  EXPECT_EQ(trial.simulation->step(1).cycles, 3);
  EXPECT_EQ(trial.simulation->step(1).cycles, 2);
}

TEST_P(Stirs, TheEffectHardlyDependsOnTheGridOrTheStep) {
  for (const double duration : {1e-4, 0.03, 0.4}) {
    std::vector<double> momenta;
    for (const Overrides& how : {Overrides{"N=64"}, Overrides{"N=32"}, Overrides{"time.cfl=0.2"}}) {
      Trial trial = start(setup_of(still_box, how));
      stir(trial, duration, {0.5, 0.5}, 0.15, {1, 0});
      momenta.push_back(trial.run_to(0.5).last().mean_velocity.x);
      EXPECT_NEAR(momenta.back(), momenta[0], 0.1 * momenta[0]) << duration << " " << how[0];
    }
    EXPECT_GT(momenta[0], 0.035);  // a firm push gives 0.04
  }
}

TEST_P(Stirs, AStrokeActsInItsFirstStepAndBringsTheFluidNearItsSpeed) {
  Trial trial = start(setup_of(still_box));
  constexpr double tick = 1.0 / 60;
  for (int n = 0; n < 20; ++n) {
    stir(trial, tick, {0.2 + n * tick, 0.5}, 0.08, {1, 0});
    if (n == 0) {
      EXPECT_GT(trial.simulation->step(tick).max_speed, 0.2);
      trial.history.push_back(trial.simulation->report());
    }
    trial.run_to((n + 1) * tick);
  }
  EXPECT_NEAR(trial.simulation->sample_at({0.2 + 19 * tick, 0.5})->u, 1, 0.15);
}

TEST_P(Stirs, ALongOneHoldsAStreamBack) {
  Trial trial = start(setup_of(rod_in_channel, {"bodies=[]"}));
  stir(trial, 10, {4, 1.5}, 0.6, {0, 0});
  EXPECT_LT(trial.run_to(10).last().probes[0].u, 0.45);
  EXPECT_NEAR(trial.run_to(15).last().probes[0].u, 1, 0.02);
}

TEST_P(Stirs, AViolentOneInASlowFlowIsNoBlowUp) {
  Trial trial = start(setup_of(rod_in_channel, {"boundaries.left.u=1e-3", "initial.u=1e-3"}));
  trial.run_to(0.1);
  stir(trial, 0, {2.4, 1.7}, 0.6, {0, 100});
  const double energy = trial.simulation->report().kinetic_energy;
  EXPECT_LT(trial.run_to(0.2).last().kinetic_energy, energy);
}

ON_EACH_BACKEND(Stirs);

}  // namespace
}  // namespace eddyline
