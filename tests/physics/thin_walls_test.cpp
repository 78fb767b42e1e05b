// Thin walls, sharp edges and walls near a side give the same answers wherever they lie.

#include <gmock/gmock.h>

#include <algorithm>
#include <numbers>
#include <numeric>

#include "support/trial.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

class ThinWalls : public Physics {
 protected:
  struct Lifts {
    double mean;
    double spread;  ///< As a share of that.
  };

  /// Over places in a cell, at 48 cells to the chord.
  static Lifts lifts_of(const std::string& shape, int reynolds) {
    std::vector<double> lifts;
    for (const Point shift : {Point{0, 0}, {0.618, 0.125}, {0.854, 0.375}, {0.09, 0.625}}) {
      const Trial trial = run(fmt::format(R"yaml(
domain: {{x: [-20, 20], y: [-20, 20], cell_size: 1/48, refine: {{x: [-0.15, 1.5], y: [-0.45, 0.25], growth: 1.1}}}}
fluid: {{reynolds: {}}}
reference: {{length: 1, velocity: 1}}
boundaries: {{left: {{type: inflow, u: 1}}, right: outflow, bottom: slip, top: slip}}
bodies: [{{{}, offset: [{}/48, {}/48]}}]
time: {{end: 40}}
)yaml",
                                          reynolds, shape, shift.x, shift.y));
      lifts.push_back(trial.coefficient(trial.last().bodies[0].force.y));
    }
    const double mean = std::reduce(lifts.begin(), lifts.end()) / 4;
    return {mean, (std::ranges::max(lifts) - std::ranges::min(lifts)) / mean};
  }
};
ON_EACH_BACKEND(ThinWalls);

// The limits of fine grids are 0.2486 and 0.669.
TEST_P(ThinWalls, AWingsLiftHardlyDependsOnItsPlaceInTheCells) {
  const Lifts wing = lifts_of("airfoil: {naca: 2412, angle_of_attack: 4}", 500);
  EXPECT_LT(wing.spread, 0.025);
  EXPECT_NEAR(wing.mean / 0.2486, 1, 0.03);
}

TEST_P(ThinWalls, NorDoesThatOfAPlate) {
  const Lifts plate =
      lifts_of("plate: {from: [0.004, 0.0434], to: [0.9888, -0.1302], thickness: 1e-5}", 100);
  EXPECT_LT(plate.spread, 0.025);
  EXPECT_NEAR(plate.mean / 0.669, 1, 0.02);
}

/// The walls run through a periodic box of 2 by 1 from corner to corner, or along it.
TEST_P(ThinWalls, PoiseuilleFlowBetweenThemIsOfSecondOrder) {
  for (const double slope : {0.0, 0.5}) {
    const double width = 1 / std::hypot(1, slope) - 0.002;
    const Point along = Point{1, slope} * (1 / std::hypot(1, slope));
    const auto error_on = [&](int cells) {
      double sum = 0;
      for (const double place : {0.07, 0.4, 0.73}) {
        const Trial trial =
            run(fmt::format(R"yaml(
domain: {{x: [0, 2], y: [0, 1], cell_size: 1/{0}}}
fluid: {{viscosity: 1}}
boundaries: {{left: periodic, right: periodic, bottom: periodic, top: periodic}}
forcing: {{x: {1}, y: {2}}}
bodies: [{{rectangle: {{center: [1.01, 0.5 + {3}/{0}], size: [4, 0.002]}}, angle: {4}}}]
solver: {{precision: double, viscosity: explicit}}
time: {{end: 0.8}}
)yaml",
                            cells, along.x, along.y, place, std::atan(slope) * 180 / pi));
        sum += std::abs(dot(trial.last().mean_velocity, along) * 12 / square(width) - 1);
      }
      return sum / 3;
    };
    const double coarse = error_on(16);
    const double fine = error_on(32);
    RecordProperty(fmt::format("slope_{}", slope),
                   fmt::format("{:.1e}, order {:.2f}", fine, std::log2(coarse / fine)));
    EXPECT_GT(std::log2(coarse / fine), 1.8) << slope;
    EXPECT_LT(fine, 4.0 / square(32 * width)) << slope;  // twice that between thick walls
  }
}

/// Hasimoto (1958), J. Phys. Soc. Japan 13, 633.
TEST_P(ThinWalls, AScreenOfSlitsResistsAsInStokesFlow) {
  for (const double x : {0.0, 0.013, 0.021}) {
    const Trial trial = run(fmt::format(R"yaml(
domain: {{x: [-1, 1], y: [0, 1], cell_size: 1/32}}
fluid: {{viscosity: 100}}
boundaries: {{left: {{type: inflow, u: 1}}, right: outflow, bottom: periodic, top: periodic}}
bodies: [{{plate: {{from: [{0}, 0.2 + {0}], to: [{0}, 0.6 + {0}], thickness: 1e-5}}}}]
time: {{end: 0.05}}
)yaml",
                                        x));
    EXPECT_NEAR(trial.last().bodies[0].force.x * -std::log(std::cos(0.3 * pi)) / (400 * pi), 1,
                0.03)
        << x;
  }
}

TEST_P(ThinWalls, OneThatMovesKeepsTheFlowsOnItsTwoSidesApart) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 2], y: [0, 0.25], cell_size: 1/32}
fluid: {viscosity: 0.02}
boundaries: {left: periodic, right: periodic, bottom: periodic, top: periodic}
bodies: [{plate: {from: [1.01, -1], to: [1.01, 1], thickness: 0.003}, motion: {x: t}}]
initial: {u: 1, v: 'if(x > 1.01 and x < 1.7, 1, 0)', noise: {amplitude: 0}}
probes: {behind: [1.24, 0.1], ahead: [1.38, 0.1]}
time: {end: 0.3}
)yaml");
  // Stokes's first problem ahead, on a layer of five cells, and still fluid behind.
  EXPECT_NEAR(trial.last().probes[0].v, 0, 0.005);
  EXPECT_NEAR(trial.last().probes[1].v, std::erf(0.07 / (2 * std::sqrt(0.02 * 0.3))), 0.02);
}

TEST_P(ThinWalls, AFloorLessThanACellFromTheSideHasItsWholeFriction) {
  for (const double cells : {0.0, 0.02, 0.25, 0.6, 0.99}) {
    const Trial trial = run(fmt::format(R"yaml(
domain: {{x: [0, 0.5], y: [0, 1], cell_size: 1/16}}
fluid: {{viscosity: 0.1}}
boundaries: {{left: periodic, right: periodic}}
forcing: {{x: 1}}
bodies: [{{rectangle: {{center: [0.25, {}/16 - 0.5], size: [2, 1]}}}}]
time: {{end: 20}}
)yaml",
                                        cells));
    const double height = 1 - cells / 16;
    EXPECT_NEAR(trial.last().bodies[0].force.x, height / 4, 5e-4) << cells;
    // The grid's parabola carries 2/n² too much.
    EXPECT_NEAR(trial.last().mean_velocity.x * 1.2 / square(height), 1.008, 0.006) << cells;
  }
}

TEST_P(ThinWalls, AChannelsWallsBearOnlyThePressureOnItsFluid) {
  for (const char* viscosity : {"explicit", "implicit"}) {
    const Trial trial = run(R"yaml(
domain: {x: [0, 10], y: [-0.6, 0.6], cell_size: 1/10}
fluid: {viscosity: 1}
boundaries: {left: {type: pressure, p: 8}, right: {type: pressure, p: 5}}
bodies: [{rectangle: {center: [5, 0], size: [12, 0.84]}, invert: true}]
time: {end: 2}
)yaml",
                            {fmt::format("solver.viscosity={}", viscosity)});
    // Half a cell at each end is the boundary's. The cut cells are 1 wide in all.
    EXPECT_NEAR(trial.last().bodies[0].force.x, 3 * 0.84 * 0.99, 0.005) << viscosity;
  }
}

TEST_P(ThinWalls, TheForceOnADomeDoesNotDependOnThePressuresLevel) {
  const auto force_at = [](int level) {
    return run(fmt::format(R"yaml(
domain: {{x: [0, 6], y: [0, 2], cell_size: 1/10}}
fluid: {{viscosity: 0.05}}
boundaries: {{left: {{type: inflow, u: 1}}, right: {{type: pressure, p: {}}}, top: slip}}
bodies: [{{implicit: "max(hypot(x - 2, y) - 0.6, 0.4 - hypot(x - 2, y))"}}]
time: {{end: 2}}
)yaml",
                           level))
        .last()
        .bodies[0]
        .force;
  };
  EXPECT_LT(length(force_at(100) - force_at(0)), 1e-5);
}

}  // namespace
}  // namespace eddyline
