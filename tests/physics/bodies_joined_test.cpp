// Bodies of several parts, bodies that touch, and bodies with the fluid inside.

#include <numbers>

#include "geometry/made_shapes.hpp"
#include "geometry/moving/placement.hpp"
#include "support/trial.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

constexpr double joint_cell = 1.0 / 32;
constexpr const char* joint_channel = R"yaml(
domain: {x: [0, 2], y: [0, 1], cells: [64, 32]}
fluid: {viscosity: 0.01}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
solver: {precision: double}
time: {end: 0.5}
)yaml";
constexpr const char* all_periodic =
    "boundaries={left: periodic, right: periodic, bottom: periodic, top: periodic}";

class JoinedBodies : public Physics {
 protected:
  static Trial run_with(std::vector<Body> bodies, const Overrides& overrides = {}) {
    eddyline::Setup setup = setup_of(joint_channel, overrides);
    setup.flow.bodies = std::move(bodies);
    return run(std::move(setup));
  }

  /// For bodies that share a pivot.
  static BodyLoad total(const Trial& trial) {
    BodyLoad sum;
    for (const BodyLoad& load : trial.last().bodies) {
      sum = {sum.force + load.force, sum.moment + load.moment};
    }
    return sum;
  }

  static Loop circle(Point center, double radius) {
    Loop loop;
    for (int n = 0; n < 200; ++n) {
      loop.push_back(center + Point{std::cos(pi * n / 100), std::sin(pi * n / 100)} * radius);
    }
    return loop;
  }
};

TEST_P(JoinedBodies, HalvesThatAbutOrOverlapFeelWhatTheWholeDoes) {
  constexpr Point pivot{0.7, 0.5};
  for (const double angle : {0.0, 0.4}) {
    const BodyLoad whole =
        total(run_with({{"", rectangle_over({{0.51, 0.39}, {1.02, 0.63}}), angle, pivot}}));
    for (const double lap : {0.0, 0.3 * joint_cell}) {
      const Shape front = rectangle_over({{0.51, 0.39}, {0.75 + lap, 0.63}});
      const Shape back = rectangle_over({{0.75, 0.39}, {1.02, 0.63}});
      for (const std::vector<Body>& bodies :
           {std::vector<Body>{{"a", front, angle, pivot}, {"b", back, angle, pivot}},
            std::vector<Body>{{"", group_of({front, back}), angle, pivot}}}) {
        const Trial trial = run_with(bodies);
        // The joint is found to a few ten-thousandths of a cell.
        EXPECT_LT(length(total(trial).force - whole.force), 1e-4 * whole.force.x) << angle;
        EXPECT_NEAR(total(trial).moment, whole.moment, 1e-4 * whole.force.x) << angle;
        EXPECT_NEAR(trial.simulation->areas().fluid, 2 - 0.51 * 0.24, 1e-4);
      }
    }
  }
}

TEST_P(JoinedBodies, EachOfTwoThatAbutFeelsThePressureOnItsOwnWettedWalls) {
  const Trial trial = run_with({{"left", rectangle_over({{0.51, 0.39}, {0.76, 0.64}})},
                                {"right", rectangle_over({{0.76, 0.39}, {1.26, 0.64}})}},
                               {"boundaries={top: outflow}", "forcing.y=-1", "time.end=0.05"});
  const std::vector<BodyLoad>& loads = trial.last().bodies;
  // The pressure is 1 − y. A wall is known to half a cell, and a face goes whole to one of the two.
  EXPECT_NEAR(loads[0].force.x, 0.25 * (1 - 0.515), joint_cell / 2);
  EXPECT_NEAR(loads[1].force.x, -loads[0].force.x, 1e-6);
  EXPECT_NEAR(loads[0].force.y, 0.25 * 0.25, 0.25 * joint_cell);
  EXPECT_NEAR(loads[1].force.y, 0.5 * 0.25, 0.25 * joint_cell);
}

TEST_P(JoinedBodies, TwoThatAbutOnTheAxisOfAStreamHaveNoLift) {
  Chance chance(7);
  for (int trial = 0; trial < 8; ++trial) {
    const double joint = chance(0.7, 0.8);
    const double half = chance(0.1, 0.15);
    const Trial flow =
        run_with({{"front", rectangle_over({{0.51, 0.5 - half}, {joint, 0.5 + half}})},
                  {"back", rectangle_over({{joint, 0.5 - half}, {1.1, 0.5 + half}})}},
                 {"time.end=0.1", "initial.noise.amplitude=0"});
    for (const BodyLoad& load : flow.last().bodies) EXPECT_NEAR(load.force.y, 0, 1e-6) << trial;
  }
}

TEST_P(JoinedBodies, NothingPassesARowOfCirclesThatJustTouch) {
  Group row;
  for (int n = -4; n <= 4; ++n) row.parts.push_back({Circle{{1.003, 0.507 + 0.17 * n}, 0.085}});
  for (const double angle : {0.0, 0.3, -0.6}) {
    const Trial trial = run_with({{"", row, angle, {1, 0.5}}},
                                 {"boundaries.left={type: pressure, p: 1}", "time.end=0.1"});
    EXPECT_LT(trial.largest(&StepReport::max_speed), 1e-6) << angle;  // of 0.05 with no wall
    EXPECT_NEAR(trial.last().bodies[0].force.x, 1, 1e-6) << angle;
  }
}

TEST_P(JoinedBodies, FluidSealedInARingOfAnyThicknessStaysAtRest) {
  constexpr Point center{0.71, 0.49};
  for (const double thickness : {0.01 * joint_cell, 0.3 * joint_cell, 3 * joint_cell}) {
    const Trial trial =
        run_with({{"", figure_of({circle(center, 0.3), circle(center, 0.3 - thickness)})}});
    EXPECT_LT(trial.largest_in_fluid([&](Point at, const Sample& flow) {
      return length(at - center) < 0.3 - thickness - 2 * joint_cell ? speed_of(at, flow) : 0;
    }),
              1e-6)
        << thickness;
  }
}

TEST_P(JoinedBodies, AVesselCarriesTheWeightOfItsFluid) {
  const Body vessel{"", Circle{{1.01, 0.5}, 0.4}, 0, {0.8, 0.3}, true};
  const Trial trial = run_with({vessel}, {"boundaries=null", "forcing.y=-1", "time.end=0.05"});
  const double weight = pi * 0.16;
  EXPECT_NEAR(trial.simulation->areas().fluid, weight, 1e-4);
  EXPECT_LT(length(trial.last().bodies[0].force + Point{0, weight}), 1e-3 * weight);
  EXPECT_NEAR(trial.last().bodies[0].moment, -0.21 * weight, 1e-3 * weight);
  EXPECT_LT(trial.largest(&StepReport::max_speed), 1e-6);
}

TEST_P(JoinedBodies, AChannelOfPartsThatAbutIsOpenFromEndToEnd) {
  const auto flow_rate = [](const Shape& fluid) {
    return run_with({{"", fluid, 0.1, {1, 0.5}, true}}, {"boundaries.left={type: pressure, p: 1}"})
        .last()
        .boundaries[0]
        .flow_rate;
  };
  const double whole = flow_rate(rectangle_over({{-1, 0.3}, {3, 0.7}}));
  EXPECT_GT(whole, 0.05);
  const Group parts =
      group_of({rectangle_over({{-1, 0.3}, {1, 0.7}}), rectangle_over({{1, 0.3}, {3, 0.5}}),
                rectangle_over({{1, 0.5}, {3, 0.7}})});
  EXPECT_NEAR(flow_rate(parts), whole, 1e-4 * whole);
}

TEST_P(JoinedBodies, ABodyOfManyPartsFeelsTheSumOfTheirLoads) {
  Chance chance(8);
  std::vector<Body> apart;
  Group together;
  for (int n = 0; n < 60; ++n) {
    const Shape grain = figure_of({chance.star({chance(0.2, 1.8), chance(0, 1)}, 0.04, 7)});
    apart.push_back({fmt::format("grain{}", n), grain, 0, {1, 0.5}});
    together.parts.push_back({grain});
  }
  const BodyLoad sum = total(run_with(apart, {"time.end=0.05"}));
  const BodyLoad one = total(run_with({{"", together, 0, {1, 0.5}}}, {"time.end=0.05"}));
  EXPECT_GT(sum.force.x, 1);
  EXPECT_LT(length(one.force - sum.force), 1e-9);
  EXPECT_NEAR(one.moment, sum.moment, 1e-9);
}

TEST_P(JoinedBodies, TheMomentIsTheSameWhereverAPeriodicSideCutsABody) {
  // It reaches more than half a period from its pivot.
  const Body body{"",
                  group_of({Circle{{0.41, 0.3}, 0.1}, figure_of({circle({1.6, 0.62}, 0.12)})}),
                  0,
                  {0.25, 0.25}};
  const auto load_after = [&](Point cells) {
    return total(run_with({moved_to(body, body.pivot + cells * joint_cell)},
                          {all_periodic, "forcing={x: 1, y: 0.5}", "time.end=0.2"}));
  };
  const BodyLoad inside = load_after({0, 0});
  EXPECT_GT(std::abs(inside.moment), 1e-3);
  for (const Point cells : {Point{9, 0}, Point{13, 11}, Point{-40, -60}}) {
    const BodyLoad across = load_after(cells);
    EXPECT_LT(length(across.force - inside.force), 1e-6) << cells.x;
    EXPECT_NEAR(across.moment, inside.moment, 1e-6) << cells.x;
  }
}

TEST_P(JoinedBodies, MassIsConservedPastFiguresAcrossTheInflowAndTheOutflow) {
  Chance chance(9);
  for (int trial = 0; trial < 4; ++trial) {
    const Group both = group_of({figure_of({circle({chance(-0.1, 0.1), chance(0.3, 0.7)}, 0.2)}),
                                 figure_of({chance.star({2, chance(0.3, 0.7)}, 0.25, 9)})});
    const StepReport end = run_with({{"", both}}, {"time.end=0.1"}).last();
    EXPECT_NEAR(end.boundaries[0].flow_rate, 0.63, 0.03);  // the circle shuts 0.35 to 0.4
    EXPECT_NEAR(end.boundaries[1].flow_rate, -end.boundaries[0].flow_rate, 1e-6);
  }
}

ON_EACH_BACKEND(JoinedBodies);

}  // namespace
}  // namespace eddyline
