// What passes inflows, outflows and given pressures.

#include <random>

#include "support/trial.hpp"

namespace eddyline {
namespace {

class OpenBoundaries : public Physics {
 protected:
  static double flow_rate(const Trial& trial, std::string_view name) {
    const std::vector<Boundary>& all = trial.setup.flow.boundaries;
    const auto number = std::ranges::find(all, name, &Boundary::name) - all.begin();
    return trial.last().boundaries.at(number).flow_rate;
  }
};

TEST_P(OpenBoundaries, ASlotDeliversItsExactFlowOnAnyGrid) {
  const std::string room = R"yaml(
parameters: {a: 0.45, b: 0.55}
domain: {x: [0, 2], y: [0, 1], cells: [16, 16]}
fluid: {viscosity: 0.02}
boundaries:
  left: [{name: jet, type: inflow, from: a, to: b, u: 1}]
  bottom: [{name: bowed, type: inflow, from: a, to: b, v: 6*(x - a)*(b - x)/(b - a)^2}]
  right: outflow
time: {end: 0.05}
)yaml";
  std::mt19937 random(3);
  std::uniform_real_distribution share(0.01, 0.49);
  for (int cells = 5; cells < 45; cells += 3) {
    const double from = share(random);
    const double width = square(share(random)) * 2;
    const Trial trial = run(room, {fmt::format("a={}", from), fmt::format("b={}", from + width),
                                   fmt::format("domain.cells=[{0}, {0}]", cells)});
    EXPECT_NEAR(flow_rate(trial, "jet"), width, 1e-6 * width) << cells;
    EXPECT_NEAR(flow_rate(trial, "bowed"), width, 1e-6 * width) << cells;
    EXPECT_NEAR(flow_rate(trial, "right"), -2 * width, 1e-3 * width) << cells;
  }
}

TEST_P(OpenBoundaries, TwoInflowsThatShareAFaceEachDeliverTheirFlowAndScalar) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 2], y: [0, 1], cells: [32, 16]}
fluid: {viscosity: 0.02}
boundaries:
  left: [{name: slow, type: inflow, to: 0.53, u: 1}, {name: fast, type: inflow, from: 0.53, u: 2}]
  right: outflow
scalars: {c: {diffusivity: 1e-6, boundaries: {slow: 1, fast: 0}}}
time: {end: 0.25}
)yaml");
  EXPECT_NEAR(flow_rate(trial, "slow"), 0.53, 1e-6);
  EXPECT_NEAR(flow_rate(trial, "fast"), 0.94, 1e-6);
  EXPECT_NEAR(trial.last().scalars[0].total, 0.53 * 0.25, 1e-4);
}

TEST_P(OpenBoundaries, AStratifiedStreamLeavesAsItCame) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 3], y: [0, 1], cells: [48, 16]}
fluid: {viscosity: 0.01}
boundaries: {left: {type: inflow, u: 0.2}, right: outflow, bottom: slip, top: slip}
forcing: {y: -9.81}
scalars: {T: {diffusivity: 1e-9, initial: 290 + 10*y, buoyancy: [0, 0.1], boundaries: {left: 290 + 10*y}}}
initial: {u: 0.2}
time: {end: 20}
)yaml");
  const auto departure = [](Point, const Sample& flow) { return std::hypot(flow.u - 0.2, flow.v); };
  EXPECT_LT(trial.largest_in_fluid(departure), 1e-4);
}

TEST_P(OpenBoundaries, BackflowBringsTheScalarOfTheSurroundings) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 3], y: [0, 1], cells: [48, 16]}
fluid: {viscosity: 0.01}
boundaries: {left: {type: inflow, u: sin(t)}, right: outflow}
scalars: {T: {diffusivity: 2e-5, initial: 22, buoyancy: [0, 9.81/295], boundaries: {left: 22}}}
time: {end: 5}
)yaml");
  ASSERT_GT(flow_rate(trial, "right"), 0.9);
  EXPECT_NEAR(trial.last().scalars[0].lowest, 22, 1e-6);
  EXPECT_NEAR(trial.last().scalars[0].highest, 22, 1e-6);
}

TEST_P(OpenBoundaries, WarmAirLeavesARoomAboveAndDrawsInTheSurroundingsBelow) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [20, 20]}
fluid: {viscosity: 0.005}
boundaries:
  left: [{name: low, type: outflow, to: 0.2}]
  right: [{name: high, type: outflow, from: 0.8}]
scalars: {T: {diffusivity: 0.005, initial: 301, reference: 300, buoyancy: [0, 1], boundaries: {low: 300}}}
time: {end: 1.5}
)yaml");
  EXPECT_GT(flow_rate(trial, "low"), 0.05);
  EXPECT_LT(flow_rate(trial, "low"), 0.2 * std::sqrt(2 * 0.8));  // all of the stack's head
  EXPECT_NEAR(flow_rate(trial, "high"), -flow_rate(trial, "low"), 1e-4);
}

TEST_P(OpenBoundaries, APressureInletDoesNotRunAwayNearABody) {
  const std::string tunnel = R"yaml(
parameters: {d: 1}
domain: {x: [0, 8], y: [0, 3], cell_size: 1/10}
fluid: {viscosity: 0.01}
boundaries: {left: {type: pressure, p: 0.4}, right: outflow, top: slip, bottom: slip}
bodies: [{circle: {center: [d, 1.45], radius: 0.5}}]
time: {end: 60}
)yaml";
  const double far = flow_rate(run(tunnel, {"d=3"}), "left");
  // The stream enters parallel, so a body so near has a little less drag.
  EXPECT_NEAR(flow_rate(run(tunnel), "left"), far, 0.15 * far);
}

TEST_P(OpenBoundaries, ASlotIntoARoomGivesBernoullisSpeed) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 2], y: [0, 1], cells: [48, 24]}
fluid: {viscosity: 0.001}
boundaries: {left: [{name: slot, type: pressure, p: 0.5, from: 0.375, to: 0.625}], right: outflow}
time: {end: 30}
)yaml");
  // The room regains some of the jet's head, and at most Borda and Carnot's share.
  EXPECT_GT(flow_rate(trial, "slot"), 0.95 * 0.25);
  EXPECT_LT(flow_rate(trial, "slot"), 0.25 / std::sqrt(1 - 2 * 0.25 * 0.75));
}

TEST_P(OpenBoundaries, TwoPressuresThatMeetAtACornerStartTheFluidWithinBernoullisSpeed) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [320, 320]}
fluid: {viscosity: 1e-5}
boundaries: {left: {type: pressure, p: 0.5}, top: outflow}
time: {end: 0.15}
)yaml");
  // That speed is 1. The corner itself is singular.
  EXPECT_LT(trial.largest([](const StepReport& step) { return step.max_speed; }), 3);
}

TEST_P(OpenBoundaries, APressureOutletBearsBackflowAsAnOutflowDoes) {
  const std::string orifice = R"yaml(
domain: {x: [-2, 4], y: [0, 1], cell_size: 1/20}
fluid: {viscosity: 5e-5}
boundaries: {left: {type: inflow, u: 6*y*(1 - y)}, right: {type: pressure, p: 0}}
bodies: [{rectangle: {center: [0, 0], size: [0.1, 0.5]}}, {rectangle: {center: [0, 1], size: [0.1, 0.6]}}]
time: {end: 20}
)yaml";
  const auto most_energy = [](const Trial& of) { return of.largest(&StepReport::kinetic_energy); };
  EXPECT_LT(most_energy(run(orifice)),
            1.5 * most_energy(run(orifice, {"boundaries.right=outflow"})));
}

TEST_P(OpenBoundaries, AFlowBetweenTwoPressuresStaysParallelAtAHighReynoldsNumber) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 2], y: [0, 1], cells: [24, 32]}
fluid: {viscosity: 0.002}
boundaries: {left: {type: pressure, p: 0.048}, right: {type: pressure, p: 0}}
time: {end: 700}
)yaml");
  EXPECT_NEAR(flow_rate(trial, "left"), 1 + 2 / square(32.0), 3e-4);
  EXPECT_LT(trial.largest_in_fluid([](Point, const Sample& flow) { return std::abs(flow.v); }),
            1e-4);
}

ON_EACH_BACKEND(OpenBoundaries);

}  // namespace
}  // namespace eddyline
