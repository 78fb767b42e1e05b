// Conduction in solids, against the exact solutions of Carslaw and Jaeger (1959).

#include <gmock/gmock.h>

#include <numbers>

#include "support/scalar_trial.hpp"

namespace eddyline {
namespace {

class ConjugateHeat : public Physics {
 protected:
  static constexpr double pi = std::numbers::pi;
  static constexpr double half_percent = 0.005;

  static Overrides with(int cells, double ratio) {
    return {fmt::format("N={}", cells), fmt::format("K={}", ratio)};
  }
};
ON_EACH_BACKEND(ConjugateHeat);

TEST_P(ConjugateHeat, CrossesTwoLayersExactlyWhereverTheWallCutsTheCells) {
  for (const int cells : {16, 17, 19}) {
    for (const double ratio : {0.1, 10.0, 1e4}) {
      const Trial trial = run(R"yaml(
parameters: {N: 16, K: 10}
domain: {x: [0, 1], y: [0, 0.5], cells: [N, 8]}
fluid: {viscosity: 1}
boundaries: {bottom: periodic, top: periodic}
bodies: [{name: slab, rectangle: {center: [0, 0.25], size: [0.5, 0.5]}}]
scalars:
  c:
    diffusivity: 1
    boundaries: {left: 1, right: 0}
    bodies: {slab: {solid: {conductivity: K, capacity: 1000}}}
solver: {precision: double}
time: {end: 50, until: steady, tolerance: 1e-7}
)yaml",
                              with(cells, ratio));
      const double flux = 1 / (0.25 / ratio + 0.75);
      EXPECT_TRUE(trial.last().steady) << cells << ' ' << ratio;
      for (const char* place : {"left", "slab"})
        EXPECT_NEAR(rate_at(trial, place) / (0.5 * flux), 1, 1e-4) << cells << ' ' << ratio;
      EXPECT_NEAR(scalar_at(trial, "slab").mean, 0.75 * flux, 1e-5) << cells << ' ' << ratio;
      EXPECT_NEAR(scalar_at(trial, "left").mean, 1, 1e-9);
    }
  }
}

TEST_P(ConjugateHeat, CrossesTwoRingsToSecondOrder) {
  for (const double ratio : {0.2, 1e4}) {
    const double heat = 2 * pi / (std::log(2) / ratio + std::log(1.5));
    const auto error = [&](int cells) {
      const Trial trial = run(R"yaml(
parameters: {N: 8, K: 5}
domain: {x: [-1.63, 1.62], y: [-1.59, 1.66], cell_size: 1/N}
fluid: {viscosity: 1}
bodies:
  - {name: ring, circle: {center: [0, 0], radius: 1}}
  - {name: core, circle: {center: [0, 0], radius: 0.5}}
  - {name: pipe, circle: {center: [0, 0], radius: 1.5}, invert: true}
scalars: {c: {diffusivity: 1, bodies: {core: 1, pipe: 0, ring: {solid: {conductivity: K}}}}}
solver: {precision: double}
time: {end: 20}
)yaml",
                              with(cells, ratio));
      EXPECT_NEAR(rate_at(trial, "core") / rate_at(trial, "ring"), 1, 1e-4);
      EXPECT_NEAR(scalar_at(trial, "ring").mean / (heat * std::log(1.5) / (2 * pi)), 1,
                  half_percent);
      return std::abs(
          noted(fmt::format("error_{}_{}", ratio, cells), rate_at(trial, "ring") / heat - 1));
    };
    const double fine = error(16);
    EXPECT_LT(fine, half_percent);
    EXPECT_GT(noted(fmt::format("order_{}", ratio), std::log2(error(8) / fine)), 1.7);
  }
}

constexpr const char* disc_in_a_gradient = R"yaml(
parameters: {N: 8, K: 5}
domain: {x: [-1.03, 0.97], y: [-0.98, 1.02], cell_size: 1/N}
fluid: {viscosity: 1}
bodies: [{name: disc, circle: {center: [0, 0], radius: 0.5}}]
scalars:
  c:
    diffusivity: 1
    boundaries:
      left: &far x*(1 + (1 - K)/(1 + K)/(4*(x^2 + y^2)))
      right: *far
      bottom: *far
      top: *far
    bodies: {disc: {solid: {conductivity: K, capacity: K}}}
solver: {precision: double}
time: {end: 20}
)yaml";

TEST_P(ConjugateHeat, BendsAGradientAroundADiscToSecondOrder) {
  for (const double ratio : {1e-4, 5.0, 1e4}) {
    const auto error = [&](int cells) {
      const Trial trial = run(disc_in_a_gradient, with(cells, ratio));
      const auto exact = [&](Point at) {
        return at.x * (1 + (1 - ratio) / (1 + ratio) / std::max(4 * dot(at, at), 1.0));
      };
      return noted(fmt::format("error_{}_{}", ratio, cells), mean_scalar_error(trial, exact, true));
    };
    const double coarse = error(8);
    const double fine = error(32);
    EXPECT_LT(fine, half_percent / 10);
    EXPECT_GT(noted(fmt::format("order_{}", ratio), std::log2(coarse / fine) / 2), 1.7);
  }
}

/// On this grid a cut cell's fluid conducts mostly through cells with only a speck of solid.
TEST_P(ConjugateHeat, StaysStableInLongStepsWhereWallsGrazeCorners) {
  const Trial trial = run(disc_in_a_gradient, {"N=64", "K=0.2", "time={end: 30, step: 1}",
                                               "probes={inside: [0.3, 0]}"});
  EXPECT_NEAR(trial.last().scalars_at_probes[0], 0.5, 1e-3);
}

/// The solid's effusivity is 4, and its diffusivity 4 too. The wall cuts a third off its cell.
constexpr const char* sudden_contact = R"yaml(
parameters: {N: 8}
domain: {x: [-3 - 1/(3*N), 2 - 1/(3*N)], y: [0, 4/N], cell_size: 1/N}
fluid: {viscosity: 1}
bodies: [{name: slab, rectangle: {center: [-2, 0], size: [4, 4]}}]
scalars:
  c:
    diffusivity: 1
    initial: if(x < 0, 1, 0)
    bodies: {slab: {solid: {conductivity: 8, capacity: 2}}}
solver: {precision: double}
time: {end: 0.04, step: 0.32/N^2}
)yaml";

double error_after_contact(const Trial& trial, double time) {
  const auto exact = [&](Point at) {
    const double depth = at.x / (2 * std::sqrt(time));
    return at.x > 0 ? 0.8 * std::erfc(depth) : 0.8 - 0.2 * std::erf(depth / 2);
  };
  return mean_scalar_error(trial, exact, true);
}

TEST_P(ConjugateHeat, FollowsASuddenContactToSecondOrder) {
  const auto error = [&](int cells) {
    const Trial trial = run(sudden_contact, {fmt::format("N={}", cells)});
    EXPECT_NEAR(noted(fmt::format("wall_{}", cells), scalar_at(trial, "slab").mean / 0.8 - 1), 0,
                half_percent);
    return noted(fmt::format("error_{}", cells), error_after_contact(trial, 0.04));
  };
  EXPECT_GT(noted("order", std::log2(error(16) / error(64)) / 2), 1.7);
}

TEST_P(ConjugateHeat, StepsToSecondOrderOnceTheJumpHasSmoothed) {
  for (const char* stepping : {"explicit", "implicit"}) {
    const auto error = [&](int cells) {
      const Trial trial =
          run(sudden_contact,
              {fmt::format("N={}", cells), fmt::format("solver.diffusion={}", stepping),
               "time.step=0.04/N",
               "scalars.c.initial=if(x > 0, 0.8 - 0.8*erf(x/0.2), 0.8 - 0.2*erf(x/0.4))"});
      return noted(fmt::format("error_{}_{}", stepping, cells), error_after_contact(trial, 0.05));
    };
    EXPECT_GT(noted(stepping, std::log2(error(32) / error(128)) / 2), 1.7);
  }
}

constexpr const char* chip_in_a_box = R"yaml(
domain: {x: [0, 1], y: [0, 1], cell_size: 1/32, refine: {x: [0.3, 0.7], y: [0, 0.5], growth: 1.1}}
fluid: {viscosity: 0.01}
boundaries: {top: {type: wall, u: 1}}
bodies:
  - {name: block, ellipse: {center: [0.5, 0.4], radii: [0.25, 0.15]}, angle: 20}
  - {name: chip, rectangle: {center: [0.5, 0.4], size: [0.1, 0.07]}}
scalars:
  c:
    diffusivity: 0.02
    initial: 1 + y
    bodies:
      block: {solid: {conductivity: 1e4, capacity: 20}}
      chip: {solid: {conductivity: 50, capacity: 5, source: 100}}
solver: {precision: double}
time: {end: 2}
probes: {inside: [0.5, 0.4]}
)yaml";

TEST_P(ConjugateHeat, IsConservedToRounding) {
  for (const char* stepping : {"explicit", "implicit"}) {
    const Trial trial = run(chip_in_a_box, {fmt::format("solver.diffusion={}", stepping)});
    const double start = trial.history.front().scalars[0].total;
    const double power = (trial.last().scalars[0].total - start) / 2;
    EXPECT_NEAR(power, 100 * 0.1 * 0.07, 0.01);  // the chip's corners lie inside cells
    EXPECT_LT(noted(stepping, trial.largest([&](const StepReport& step) {
                return std::abs(step.scalars[0].total - start - power * step.time) / start;
              })),
              1e-12);
  }
}

TEST_P(ConjugateHeat, ShowsAtProbesInsideABody) {
  const Trial trial = run(chip_in_a_box);
  const ScalarAtPlace chip = scalar_at(trial, "chip");
  EXPECT_EQ(chip.area, 0);
  EXPECT_GT(chip.mean, scalar_at(trial, "block").mean);
  EXPECT_GT(trial.last().scalars_at_probes[0], chip.mean);
  EXPECT_LE(trial.last().scalars_at_probes[0], chip.highest);
}

TEST_P(ConjugateHeat, GoesOnFromACopyBitForBit) {
  Trial trial = start(setup_of(chip_in_a_box));
  const SimulationState copy = trial.run_to(0.5).simulation->copy_state();
  const StepReport first = trial.run_to(1).last();
  trial.simulation->restore_state(copy);
  while (trial.simulation->step(1).time < 1) {
  }
  EXPECT_EQ(trial.simulation->report().scalars[0].rates, first.scalars[0].rates);
  EXPECT_EQ(trial.simulation->report().scalars[0].total, first.scalars[0].total);
}

TEST_P(ConjugateHeat, PassesFromSolidToSolidAndOutThroughASide) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 1], y: [0, 0.25], cells: [23, 6]}
fluid: {viscosity: 1}
bodies:
  - {name: steel, rectangle: {center: [0.15, 0], size: [0.3, 1]}}
  - {name: glass, rectangle: {center: [0.45, 0], size: [0.3, 1]}}
scalars:
  c:
    diffusivity: 2
    boundaries: {left: {transfer: 8, ambient: 300}, right: {flux: 3}}
    bodies: {steel: {solid: {conductivity: 30}}, glass: {solid: {conductivity: 0.5}}}
solver: {precision: double}
time: {end: 50}
)yaml");
  const double outside = 300 + 3.0 / 8;
  const double wetted = outside + 1.5 * (0.3 / 30 + 0.3 / 0.5);
  EXPECT_NEAR(rate_at(trial, "left"), -0.75, 1e-3);
  EXPECT_NEAR(scalar_at(trial, "left").mean, outside, 1e-3);
  EXPECT_NEAR(scalar_at(trial, "glass").mean, wetted, 1e-3);
  EXPECT_NEAR(scalar_at(trial, "right").mean, wetted + 1.5 * 0.4, 1e-3);
}

TEST_P(ConjugateHeat, LeavesASphereWithASourceToSecondOrder) {
  const auto error = [&](int cells) {
    const Trial trial = run(R"yaml(
parameters: {N: 8, K: 3}
domain: {x: [-2.1, 2.15], y: [0, 2.25], cell_size: 1/N, axisymmetric: true}
fluid: {viscosity: 1}
bodies:
  - {name: ball, circle: {center: [0, 0], radius: 1}}
  - {name: shell, circle: {center: [0, 0], radius: 2}, invert: true}
scalars: {c: {diffusivity: 1, bodies: {shell: 0, ball: {solid: {conductivity: K, source: 6}}}}}
solver: {precision: double}
time: {end: 30}
)yaml",
                            with(cells, 3));
    const ScalarAtPlace ball = scalar_at(trial, "ball");
    EXPECT_NEAR(ball.area / (4 * pi), 1, half_percent);
    EXPECT_NEAR(rate_at(trial, "shell") / (-8 * pi), 1, half_percent);
    EXPECT_NEAR(ball.highest / (4.0 / 3), 1, half_percent);
    return std::abs(noted(fmt::format("error_{}", cells), ball.mean - 1));
  };
  EXPECT_GT(noted("order", std::log2(error(8) / error(32)) / 2), 1.7);
}

TEST_P(ConjugateHeat, SettlesWithoutWaitingForTheCapacityOfAMetal) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 4], y: [0, 1], cell_size: 1/16}
fluid: {viscosity: 0.05}
boundaries: {left: {type: inflow, u: 1}, right: outflow}
bodies: [{name: block, rectangle: {center: [1.5, 0], size: [1, 0.8]}}]
scalars:
  c:
    diffusivity: 0.03
    reference: 300
    bodies: {block: {solid: {conductivity: 9000, capacity: 2000, source: 1}}}
time: {end: 100, until: steady}
)yaml");
  // The block's own time constant is 3000.
  EXPECT_TRUE(trial.last().steady);
  EXPECT_NEAR(rate_at(trial, "block"), 0.4, 0.001);
  EXPECT_NEAR(scalar_at(trial, "right").mean, 300.4, 0.001);
}

TEST_P(ConjugateHeat, RefusesABodyThatMoves) {
  EXPECT_THAT(
      [&] { start(setup_of(chip_in_a_box, {"bodies.block.motion={x: 0.1*sin(t)}"})); },
      testing::ThrowsMessage<SetupError>(testing::HasSubstr("moves, so it cannot conduct c")));
}

}  // namespace
}  // namespace eddyline
