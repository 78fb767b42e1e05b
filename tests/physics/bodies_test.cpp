// Bodies in the situations where immersed boundaries are known to go wrong.

#include <fmt/ranges.h>

#include <numbers>
#include <random>

#include "support/trial.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

constexpr double body_cell = 1.0 / 48;
constexpr const char* body_channel = R"yaml(
domain: {x: [0, 3], y: [0, 1], cells: [144, 48]}
fluid: {viscosity: 0.005}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
time: {end: 1.5}
)yaml";

class Bodies : public Physics {
 protected:
  static Point force_on(const std::string& body, Overrides overrides = {}) {
    overrides.insert(overrides.end(), {"bodies=[" + body + "]", "initial.noise.amplitude=0"});
    return run(body_channel, overrides).last().bodies[0].force;
  }

  static std::string square_at(Point center, double angle = 0) {
    return fmt::format("{{rectangle: {{center: [{}, {}], size: [0.25, 0.25]}}, angle: {}}}",
                       center.x, center.y, angle);
  }

  /// A symmetric four-digit section, 12% thick, of chord 0.6.
  static std::string airfoil_at(Point nose, double angle) {
    std::vector<std::string> points;
    for (int n = 0; n < 60; ++n) {
      const double x = (1 + std::cos(2 * pi * n / 60)) / 2;
      const double half =
          0.6 * (0.2969 * std::sqrt(x) + x * (-0.126 + x * (-0.3516 + x * (0.2843 - 0.1036 * x))));
      points.push_back(
          fmt::format("[{}, {}]", nose.x + 0.6 * x, nose.y + 0.6 * (n < 30 ? half : -half)));
    }
    return fmt::format("{{polygon: {{points: [{}]}}, angle: {}}}", fmt::join(points, ", "), angle);
  }

  /// A ring of straight walls, each 0.3 cells thick.
  static std::string ring_at(Point center, double radius) {
    std::vector<std::string> walls;
    for (int n = 0; n < 12; ++n) {
      const double angle = 2 * pi * n / 12 + 0.1;
      walls.push_back(fmt::format("{{rectangle: {{center: [{}, {}], size: [{}, {}]}}, angle: {}}}",
                                  center.x + radius * std::cos(angle),
                                  center.y + radius * std::sin(angle), 0.3 * body_cell,
                                  0.55 * radius, angle * 180 / pi));
    }
    return fmt::format("bodies=[{}]", fmt::join(walls, ", "));
  }
};

TEST_P(Bodies, ASquareOnGridLinesHasTheForceOfOneMovedAThousandthOfACell) {
  const Point exact = force_on(square_at({1, 0.5}));
  EXPECT_NEAR(exact.y, 0, 1e-4 * exact.x);
  for (const Point shift : {Point{1, 0}, {-1, 0}, {0, 1}, {1, -1}}) {
    const Point moved = force_on(square_at(Point{1, 0.5} + shift * (body_cell / 1000)));
    EXPECT_LT(length(moved - exact), 0.01 * exact.x) << shift.x << ", " << shift.y;
  }
}

TEST_P(Bodies, DragHardlyDependsOnWhereCornersFallInTheirCells) {
  std::mt19937 random(6);
  std::uniform_real_distribution<double> uniform(-1, 1);
  for (int trial = 0; trial < 6; ++trial) {
    const double angle = 45 * uniform(random);
    std::vector<double> drags;
    for (int place = 0; place < 4; ++place) {
      const Point at{1 + body_cell * uniform(random), 0.5 + body_cell * uniform(random) / 2};
      drags.push_back(
          force_on(trial % 2 == 0 ? square_at(at, angle) : airfoil_at(at, angle / 3)).x);
    }
    // A corner is known to half a cell, which is 4% of the square's side.
    EXPECT_LT(std::ranges::max(drags) / std::ranges::min(drags), 1.08) << "trial " << trial;
  }
}

TEST_P(Bodies, SharpShapesAtRandomStayStableAtAnyReynoldsNumber) {
  std::mt19937 random(7);
  std::uniform_real_distribution<double> uniform(0, 1);
  for (int trial = 0; trial < 16; ++trial) {
    const Point at{0.7 + uniform(random), 0.4 + 0.2 * uniform(random)};
    const double angle = 360 * uniform(random);
    const std::string body = trial % 2 == 0 ? square_at(at, angle) : airfoil_at(at, angle);
    const Trial flow =
        run(body_channel, {"bodies=[" + body + "]",
                           fmt::format("fluid.viscosity={}", std::pow(10, -1.5 - trial / 3.0))});
    EXPECT_LT(flow.largest(&StepReport::max_speed), 10)
        << "trial " << trial;  // the gaps give up to 5
  }
}

TEST_P(Bodies, StillFluidUnderGravityGivesArchimedesForceAndStaysStill) {
  const Trial trial = run(
      body_channel,
      {"boundaries=null", "fluid.density=2", "forcing.y=-9.81",
       "bodies=[{circle: {center: [0.5, 0.5], radius: 0.2}}, " + square_at({1.203, 0.41}) +
           ", {rectangle: {center: [2, 0.5], size: [0.4, 0.2]}, angle: 25, pivot: [1.9, 0.5]}]"});
  const std::array areas{pi * 0.04, 0.0625, 0.08};
  for (std::size_t n = 0; n < areas.size(); ++n) {
    const double weight = 2 * 9.81 * areas[n];
    EXPECT_NEAR(trial.simulation->areas().bodies[n], areas[n], 1e-3 * areas[n]);
    EXPECT_LT(length(trial.last().bodies[n].force - Point{0, weight}), 1e-3 * weight);
  }
  const BodyLoad& turned = trial.last().bodies[2];
  EXPECT_NEAR(turned.moment / turned.force.y, 0.1 * std::cos(25 * pi / 180), 1e-4);
  EXPECT_LT(trial.largest(&StepReport::max_speed), 1e-4);  // of the 15 that free fall would give
}

TEST_P(Bodies, ABlockOnTheFloorIsPressedDownByTheFluidAboveIt) {
  const Point force = force_on("{rectangle: {center: [1.5, 0], size: [0.5, 0.61]}}",
                               {"boundaries={top: outflow}", "forcing.y=-1"});
  EXPECT_NEAR(force.y, -0.5 * (1 - 0.305), 0.5 * body_cell);  // its width is known to a cell
}

TEST_P(Bodies, MirroredBodiesHaveEqualDragAndOppositeLift) {
  const Trial trial =
      run(body_channel, {"solver.precision=double", "initial.noise.amplitude=0",
                         "bodies=[{ellipse: {center: [1, 0.27], radii: [0.2, 0.07]}, angle: 20}, "
                         "{ellipse: {center: [1, 0.73], radii: [0.2, 0.07]}, angle: -20}]"});
  const std::vector<BodyLoad>& loads = trial.last().bodies;
  EXPECT_GT(std::abs(loads[0].force.y), 0.01);
  EXPECT_NEAR(loads[0].force.x, loads[1].force.x, 1e-6);
  EXPECT_NEAR(loads[0].force.y, -loads[1].force.y, 1e-6);
  EXPECT_NEAR(loads[0].moment, -loads[1].moment, 1e-6);
}

TEST_P(Bodies, AHalfBlockedInletFeedsAParabola) {
  const Trial trial =
      run(body_channel, {"boundaries.bottom=wall", "boundaries.top=wall", "fluid.viscosity=0.05",
                         "time.end=6", "bodies=[{rectangle: {center: [0, 0], size: [0.5, 1.01]}}]",
                         "probes={axis: [2.7, 0.5]}"});
  const StepReport& end = trial.last();
  EXPECT_NEAR(end.boundaries[0].flow_rate, 0.495, 1e-6);
  EXPECT_NEAR(end.boundaries[1].flow_rate, -0.495, 1e-5);
  EXPECT_NEAR(end.probes[0].u / 0.495, 1.5, 4 * body_cell * body_cell);
}

TEST_P(Bodies, MassIsConservedPastABodyInTheOutflow) {
  const Trial trial = run(body_channel, {"bodies=[{circle: {center: [2.95, 0.4], radius: 0.2}}]"});
  EXPECT_NEAR(trial.last().boundaries[1].flow_rate, -1, 1e-4);
}

TEST_P(Bodies, ABodyAcrossAPeriodicSideFeelsWhatItWouldInTheMiddle) {
  const auto load_at = [](double x) {
    return run(body_channel,
               {"boundaries={left: periodic, right: periodic}", "forcing.x=1",
                "solver.precision=double",
                fmt::format(
                    "bodies=[{{ellipse: {{center: [{}, 0.4], radii: [0.3, 0.1]}}, angle: 30}}]",
                    x)})
        .last();
  };
  const StepReport middle = load_at(1.51);
  const StepReport across = load_at(0.01);
  EXPECT_LT(length(across.bodies[0].force - middle.bodies[0].force), 1e-6);
  EXPECT_NEAR(across.bodies[0].moment, middle.bodies[0].moment, 1e-6);
  EXPECT_NEAR(across.boundaries[0].flow_rate, middle.boundaries[0].flow_rate, 1e-6);
}

TEST_P(Bodies, TheForceIsTheMomentumThatTheFluidLoses) {
  for (const char* shape : {"circle: {center: [1, 0.5], radius: 0.2}",
                            "rectangle: {center: [1, 0.5], size: [0.8, 0.005]}, angle: 12"}) {
    const Trial trial =
        run(body_channel,
            {"boundaries={left: periodic, right: periodic, bottom: periodic, top: periodic}",
             "initial.u=1", "solver.precision=double", fmt::format("bodies=[{{{}}}]", shape)});
    Point impulse;
    for (const StepReport& step : trial.history) impulse = impulse + step.bodies[0].force * step.dt;
    const Point lost = (trial.history[0].mean_velocity - trial.last().mean_velocity) *
                       trial.simulation->areas().fluid;
    EXPECT_GT(lost.x, 0.05);
    EXPECT_LT(length(impulse - lost), 1e-10) << shape;
  }
}

TEST_P(Bodies, NothingPassesThroughAThinWallAtAnyAngle) {
  for (const double angle : {0.0, 13.0, 45.0, -58.0}) {
    const Trial trial = run(
        body_channel,
        {"boundaries.left={type: pressure, p: 1}", "time.end=0.5",
         fmt::format("bodies=[{{rectangle: {{center: [1.507, 0.5], size: [{}, 3]}}, angle: {}}}]",
                     0.3 * body_cell, angle)});
    EXPECT_LT(trial.largest(&StepReport::max_speed), 1e-4) << angle;  // of 0.17 with no wall
    EXPECT_NEAR(trial.last().bodies[0].force.x, 1, 1e-3) << angle;
  }
}

TEST_P(Bodies, FluidSealedInAThinRingStaysAtRest) {
  const Trial trial = run(body_channel, {ring_at({1, 0.5}, 0.25), "probes={inside: [1, 0.5]}"});
  EXPECT_LT(trial.largest_in_fluid([](Point at, const Sample& flow) {
    return length(at - Point{1, 0.5}) < 0.25 - 2 * body_cell ? speed_of(at, flow) : 0;
  }),
            1e-4);
  EXPECT_NEAR(trial.last().probes[0].pressure, 0, 1e-3);
}

TEST_P(Bodies, AThinWallHoldsTheFlowBesideItAsAThickOneDoes) {
  // It leaves a periodic channel of height 1 − 0.3·h.
  const Trial trial = run(
      body_channel,
      {"domain={x: [0, 0.25], y: [0, 1], cells: [12, 48]}", "fluid.viscosity=0.125", "time.end=10",
       "boundaries={left: periodic, right: periodic, bottom: periodic, top: periodic}",
       "forcing.x=1",
       fmt::format("bodies=[{{rectangle: {{center: [0, {}], size: [1, {}]}}}}]",
                   0.5 + 0.2 * body_cell, 0.3 * body_cell)});
  EXPECT_NEAR(trial.last().max_speed, square(1 - 0.3 * body_cell), 1e-3);
  EXPECT_NEAR(trial.last().bodies[0].force.x, 0.25 * (1 - 0.3 * body_cell), 1e-3);
}

TEST_P(Bodies, AnAcceleratingStreamPushesWithTheAddedMassAndTheDisplacedMass) {
  const Trial trial =
      run(body_channel, {"domain={x: [-2, 2], y: [-2, 2], cells: [400, 400]}",
                         "fluid.viscosity=1e-7", "boundaries.left.u=t", "time.end=0.002",
                         "bodies=[{circle: {center: [0, 0], radius: 0.1}}]"});
  // The walls of the box add 0.2%, and 20 cells across take about as much.
  EXPECT_NEAR(trial.history[1].bodies[0].force.x / (2 * pi * 0.01), 1, 0.01);
}

ON_EACH_BACKEND(Bodies);

}  // namespace
}  // namespace eddyline
