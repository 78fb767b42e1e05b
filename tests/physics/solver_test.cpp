// The solver in the situations where flow solvers are known to go wrong.

#include <gmock/gmock.h>

#include <numbers>
#include <ranges>

#include "support/trial.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class Solver : public Physics {};

constexpr const char* solver_channel = R"yaml(
parameters: {L: 1, U: 1}
domain: {x: [0, 4*L], y: [0, L], cells: [128, 32]}
fluid: {viscosity: 0.005*U*L}
boundaries: {left: {type: inflow, u: U}, right: outflow}
time: {end: 2*L/U}
)yaml";

TEST_P(Solver, AwkwardSizesTakeAboutAsManyCyclesAsRoundOnes) {
  const auto cycles_per_solve = [](Extent cells) {
    Trial trial = start(
        setup_of(solver_channel,
                 {fmt::format("domain={{x: [0, {0}/128], y: [0, {1}/128], cells: [{0}, {1}]}}",
                              cells.nx, cells.ny),
                  "fluid.viscosity=1e-3"}));
    trial.run_to(0.5);
    EXPECT_LE(trial.largest(&StepReport::divergence), 1e-5);
    double cycles = 0;
    for (const StepReport& step : trial.history) cycles += step.cycles;
    return cycles / (2.0 * trial.last().step);
  };
  const double round = cycles_per_solve({128, 128});
  for (const Extent cells : {Extent{127, 97}, {509, 131}, {4, 1000}}) {
    EXPECT_LT(cycles_per_solve(cells), 1.5 * round) << cells.nx << " x " << cells.ny;
  }
}

TEST_P(Solver, TransformedRowsGiveTheFlowThatEliminationGivesTurnedOnItsSide) {
  const Trial rows = run(R"(
domain: {x: [0, 2], y: [0, 1], cells: [120, 83]}
boundaries: {left: periodic, right: periodic, top: {type: wall, u: 1}}
initial: {u: y + sin(pi*x)*sin(2*pi*y), v: -cos(pi*x)*sin(pi*y)^2}
probes: {a: [0.3, 0.6]}
fluid: {viscosity: 2e-3}
solver: {precision: double}
time: {end: 0.2, step: 2e-3}
)");
  const Trial columns = run(R"(
domain: {x: [0, 1], y: [0, 2], cells: [83, 120]}
boundaries: {bottom: periodic, top: periodic, right: {type: wall, v: 1}}
initial: {v: x + sin(pi*y)*sin(2*pi*x), u: -cos(pi*y)*sin(pi*x)^2}
probes: {a: [0.6, 0.3]}
fluid: {viscosity: 2e-3}
solver: {precision: double}
time: {end: 0.2, step: 2e-3}
)");
  EXPECT_EQ(rows.last().cycles, 2);
  EXPECT_LT(rows.last().divergence, 1e-13);
  // Elimination has its conductances in single precision, so it errs by 1e-7 of a correction.
  EXPECT_NEAR(rows.last().probes[0].u, columns.last().probes[0].v, 1e-9);
  EXPECT_NEAR(rows.last().probes[0].pressure, columns.last().probes[0].pressure, 1e-7);
}

TEST_P(Solver, ASmallGridTakesTwoExactSolvesAStepWhateverItsCellsAndWalls) {
  for (const char* cells :
       {"cells: [157, 41]",
        "cell_size: 1/40, refine: {x: [0.8, 1.4], y: [0.4, 0.6], growth: 1.3}"}) {
    const Trial trial = run(
        solver_channel, {fmt::format("domain={{x: [0, 4], y: [0, 1], {}}}", cells), "time.end=0.3",
                         "solver.precision=double",
                         "bodies=[{plate: {from: [1, 0.2], to: [1.2, 0.7], thickness: 0.005}}]"});
    for (const StepReport& step : trial.history | std::views::drop(1)) {
      EXPECT_EQ(step.cycles, 2) << cells;
      EXPECT_LT(step.divergence, 1e-8);
    }
  }
}

TEST_P(Solver, TwoCyclesLeaveLittleWhereThePressureChangesSteadily) {
  // The inflow's acceleration grows evenly, and so does the pressure that gives it.
  const Trial trial = run(
      solver_channel,
      {"domain.cells=[512, 128]", "solver={precision: double, tolerance: 1e-3}",
       "fluid.viscosity=1e-4",
       "boundaries={left: {type: inflow, u: 1 + 50*t^2}, right: outflow, top: slip, bottom: slip}",
       "time={end: 0.04, step: 2e-3}"});
  EXPECT_EQ(trial.last().cycles, 2);
  // Without its lead, the last projection would have six times as much to do, and leave 4.5e-6.
  EXPECT_LT(trial.last().divergence, 1.5e-6);
}

TEST_P(Solver, ThePressureInALongChannelSettles) {
  for (const char* cells :
       {"cells: [480, 16]", "cell_size: 1/16, refine: {x: [0, 2], growth: 1.01}"}) {
    const Trial trial =
        run(solver_channel, {fmt::format("domain={{x: [0, 30], y: [0, 1], {}}}", cells),
                             "fluid.viscosity=0.02", "time.end=30", "probes={p: [8, 0.5]}"});
    const double settled = trial.last().probes[0].pressure;
    EXPECT_NEAR(settled, 12 * 0.02 * 22, 0.01 * settled);  // Poiseuille's, to 2/16²
    const double wander = trial.largest([&](const StepReport& step) {
      return step.time > 28 ? std::abs(step.probes[0].pressure - settled) : 0;
    });
    EXPECT_LT(wander, 1e-3) << cells;  // the speed's rounding over a stage, along 22 units
  }
}

TEST_P(Solver, ASerpentineOfThinWallsTakesFewCyclesEvenFromASuddenStart) {
  const Trial trial =
      run(solver_channel, {"domain={x: [0, 8], y: [0, 3], cells: [192, 72]}", "U=0.1",
                           "fluid.viscosity=0.01", "time.end=6", R"(bodies=[
    {plate: {from: [0.71, -1], to: [0.74, 2.3], thickness: 0.01}, repeat: {count: [5, 1], step: [1.43, 0]}},
    {plate: {from: [1.42, 0.7], to: [1.45, 4], thickness: 0.01}, repeat: {count: [5, 1], step: [1.43, 0]}}])"});
  // Coarse levels that join the two sides of each wall take ten cycles a solve, or more.
  double cycles = 0;
  for (const StepReport& step : trial.history) cycles += step.cycles;
  EXPECT_LT(cycles / (2.0 * trial.last().step), 3);
  EXPECT_NEAR(trial.last().boundaries[1].flow_rate, -0.3, 3e-4);
}

TEST_P(Solver, CoefficientsDoNotDependOnTheUnits) {
  const auto drag = [](double length, double speed) {
    const Trial trial =
        run(solver_channel, {fmt::format("L={}", length), fmt::format("U={}", speed),
                             "bodies=[{circle: {center: [L, 0.45*L], radius: 0.15*L}}]"});
    return trial.coefficient(trial.last().bodies[0].force.x);
  };
  const double plain = drag(1, 1);
  for (const auto& [length, speed] : {std::pair{1e3, 1.0}, {1e-3, 1.0}, {1e-6, 1e-4}, {1e5, 1e3}}) {
    EXPECT_NEAR(drag(length, speed), plain, 1e-4 * plain) << length;  // rounding, over 100 steps
  }
}

TEST_P(Solver, AHundredThousandStepsLeaveASteadyBoxSteadyAndItsPressureCentred) {
  Trial trial = start(bundled("lid-driven-cavity", {"N=12", "Re=20", "time={end: 1000, step: 0.01}",
                                                    "probes={p: [0.3, 0.7]}"}));
  const Sample settled = trial.run_to(20).last().probes[0];
  for (int output = 201; output <= 10000; ++output) {
    trial.history.erase(trial.history.begin(), trial.history.end() - 1);
    ASSERT_EQ(trial.run_to(output * 0.1).last().time, output * 0.1);
  }
  EXPECT_EQ(trial.last().step, 100000);
  EXPECT_NEAR(trial.last().probes[0].u, settled.u, 1e-6);
  EXPECT_NEAR(trial.last().probes[0].pressure, settled.pressure, 1e-5);
  double sum = 0;
  static_cast<void>(
      trial.largest_in_fluid([&](Point, const Sample& flow) { return sum += flow.pressure; }));
  EXPECT_NEAR(sum / square(12), 0, 1e-7);
}

TEST_P(Solver, FollowsAnInflowThatStartsFromZero) {
  const Trial trial = run(
      solver_channel, {"fluid.viscosity=1e-7", "boundaries.left.u=sin(2*pi*t)^2", "time.end=1"});
  EXPECT_GT(trial.largest(&StepReport::max_speed), 0.99);
  EXPECT_LT(trial.largest([](const StepReport& step) { return step.dt * step.max_speed * 32; }),
            1.21);
}

TEST_P(Solver, FollowsAForcingThatStartsFromZeroOrLate) {
  const auto gained = [](const std::string& forcing) {
    return run(bundled("taylor-green", {"N=16", "nu=1e-7", "initial=null", "forcing.x=" + forcing}))
        .last()
        .mean_velocity.x;
  };
  EXPECT_NEAR(gained("0.01*sin(pi*t)^2"), 0.05, 1e-4);
  EXPECT_NEAR(gained("exp(-((t - 6)/0.1)^2)"), 0.1 * std::sqrt(pi), 1e-4);
}

TEST_P(Solver, AVortexLeavesThroughTheOutflow) {
  for (const double swirl : {0.5, 2.0}) {
    const Trial trial = run(R"yaml(
parameters: {S: 1, R: 0.15}
domain: {x: [0, 2], y: [-1, 1], cells: [128, 128]}
fluid: {viscosity: 1e-4}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
initial:
  u: 1 - S*y/R*exp((1 - ((x - 1)^2 + y^2)/R^2)/2)
  v: S*(x - 1)/R*exp((1 - ((x - 1)^2 + y^2)/R^2)/2)
time: {end: 3}
)yaml",
                            {fmt::format("S={}", swirl)});
    EXPECT_LT(trial.last().enstrophy, 0.01 * trial.history[0].enstrophy);
    EXPECT_LT(trial.largest(&StepReport::max_speed), 1.5 * (1 + swirl));
  }
}

TEST_P(Solver, EachSchemeIsStableAtBothLimitsOfTheStep) {
  // A diagonal stream, at viscosities around the one where both limits give the same step.
  for (const char* advection : {"auto", "central", "upwind"}) {
    for (const double share : {0.0001, 0.3, 0.7, 1.0, 1.5}) {
      const double h = 2 * pi / 32;
      const Trial trial = run(bundled(
          "taylor-green",
          {"N=32", fmt::format("nu={}", share * 0.26 * h * std::numbers::sqrt2 / 1.2),
           "time.end=100", "initial={u: 1, v: 1, noise: {amplitude: 1e-3, length: 0.25, seed: 1}}",
           fmt::format("solver.advection={}", advection)}));
      EXPECT_LT(trial.last().enstrophy, trial.history[0].enstrophy) << advection << " " << share;
    }
  }
}

TEST_P(Solver, AnInflowWithNowhereToGoIsAnInputError) {
  const auto refused =
      ThrowsMessage<SetupError>(AllOf(HasSubstr("'left'"), HasSubstr("nowhere to go")));
  EXPECT_THAT([] { start(setup_of(solver_channel, {"boundaries.right=wall"})); }, refused);
  EXPECT_THAT(
      [] {
        start(
            setup_of(solver_channel, {"boundaries.right=wall", "boundaries.left.u=max(0, t - 1)"}));
      },
      refused);
  EXPECT_THAT(
      [] {
        start(setup_of(solver_channel,
                       {"bodies=[{rectangle: {center: [2, 0.5], size: [0.005, 2]}, angle: 20}]"}));
      },
      refused);
}

TEST_P(Solver, InflowsThatCancelNeedNoOutflow) {
  const Trial trial = run(
      solver_channel, {"boundaries.left.u=6*y*(1 - y)", "boundaries.right={type: inflow, u: 1}"});
  EXPECT_NEAR(trial.last().boundaries[0].flow_rate, 1, 1e-3);
  EXPECT_NEAR(trial.last().boundaries[0].flow_rate + trial.last().boundaries[1].flow_rate, 0, 1e-6);
}

TEST_P(Solver, EverySideServesAsInflowAndOutflowAlike) {
  const auto drag = [](const std::string& cells, const std::string& sides, Point along) {
    const Point center = Point{0.5, 0.5} + along * -0.2 + Point{-along.y, along.x} * 0.1;
    const Trial trial =
        run(solver_channel, {"domain={x: [0, 1], y: [0, 1], cells: " + cells + "}",
                             "boundaries=" + sides, "solver.precision=double",
                             fmt::format("bodies=[{{circle: {{center: [{}, {}], radius: 0.13}}}}]",
                                         center.x, center.y)});
    return dot(trial.last().bodies[0].force, along);
  };
  const double rightward = drag("[40, 30]", "{left: {type: inflow, u: 1}, right: outflow}", {1, 0});
  EXPECT_NEAR(drag("[40, 30]", "{right: {type: inflow, u: -1}, left: outflow}", {-1, 0}), rightward,
              1e-6);
  EXPECT_NEAR(drag("[30, 40]", "{bottom: {type: inflow, v: 1}, top: outflow}", {0, 1}), rightward,
              1e-6);
  EXPECT_NEAR(drag("[30, 40]", "{top: {type: inflow, v: -1}, bottom: outflow}", {0, -1}), rightward,
              1e-6);
}

TEST_P(Solver, ABlowUpSaysWhenWhereAndWhatToDo) {
  EXPECT_THAT([] { run(solver_channel, {"time={end: 50, step: 0.2}"}); },
              ThrowsMessage<Diverged>(
                  AllOf(HasSubstr("at t = "), HasSubstr("near x = "), HasSubstr("time.step"))));
}

TEST_P(Solver, AnInflowThatGrowsWithoutBoundEndsTheRunRatherThanHoldingItUp) {
  const auto towards_the_pole = [] {
    run(solver_channel,
        {"domain={x: [0, 40], y: [0, 40], cells: [4, 4]}", "bodies=null", "time={end: 2}",
         "boundaries={left: {type: inflow, u: 1/(1.1 - t)}, right: outflow}"});
  };
  EXPECT_THAT(towards_the_pole,
              ThrowsMessage<Diverged>(AllOf(HasSubstr("at t = 1.1:"), HasSubstr("without bound"))));
}

TEST_P(Solver, AFluidLeftAloneStaysExactlyAtRest) {
  const Trial trial = run(solver_channel, {"boundaries=null"});
  EXPECT_EQ(trial.largest(&StepReport::max_speed), 0);
  EXPECT_EQ(trial.largest(&StepReport::divergence), 0);
}

ON_EACH_BACKEND(Solver);

}  // namespace
}  // namespace eddyline
