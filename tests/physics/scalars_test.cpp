// Scalars against exact solutions, and what they must always keep: their total and their bounds.

#include <numbers>
#include <numeric>
#include <random>

#include "flow/scalars/scalar_layout.hpp"
#include "support/published.hpp"
#include "support/scalar_trial.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

class CarriedScalars : public Physics {
 protected:
  static void expect_kept(const Trial& trial, double rounding, double overshoot) {
    const ScalarReport& first = trial.history.front().scalars[0];
    EXPECT_LT(trial.largest([&](const StepReport& step) {
      return std::abs(step.scalars[0].total / first.total - 1);
    }),
              rounding);
    EXPECT_LE(trial.largest([&](const StepReport& step) {
      return std::max(step.scalars[0].highest - first.highest,
                      first.lowest - step.scalars[0].lowest);
    }),
              overshoot);
  }
};
ON_EACH_BACKEND(CarriedScalars);

constexpr const char* drifting_wave = R"yaml(
parameters: {N: 32, k: 0.01}
domain: {x: [0, 2*pi], y: [0, 2*pi], cells: [N, N]}
fluid: {viscosity: 0.01}
boundaries: {left: periodic, right: periodic, bottom: periodic, top: periodic}
initial: {u: 1, v: -0.5}
scalars: {c: {diffusivity: k, initial: sin(x)*cos(y)}}
solver: {precision: double, tolerance: 1e-12}
time: {end: 2, step: 4/N}
)yaml";

TEST_P(CarriedScalars, CarryAndDiffuseAWaveToSecondOrder) {
  for (const auto& kind : {std::pair{0.0, "auto"}, {1.0, "explicit"}, {1.0, "implicit"}}) {
    const double diffusivity = kind.first;
    const std::string_view stepping = kind.second;
    const auto error = [&](int cells) {
      return mean_scalar_error(
          run(drifting_wave, {fmt::format("N={}", cells), fmt::format("k={}", diffusivity),
                              fmt::format("solver.diffusion={}", stepping)}),
          [&](Point at) {
            return std::sin(at.x - 2) * std::cos(at.y + 1) * std::exp(-4 * diffusivity);
          });
    };
    // With less diffusion, the third-order error of advection would cancel part of its error.
    const double order = std::log2(error(64) / error(128));
    EXPECT_GT(order, 1.85) << diffusivity << ' ' << stepping;
    RecordProperty(fmt::format("order_{}", stepping), fmt::format("{:.2f}", order));
  }
}

TEST_P(CarriedScalars, FollowASourceThatVariesInTime) {
  // The source makes sin(t)·cos(x) the solution, between insulated walls.
  const auto error = [&](int cells) {
    return mean_scalar_error(
        run(R"yaml(
domain: {x: [0, pi], y: [0, 1]}
fluid: {viscosity: 1}
scalars: {c: {diffusivity: 0.5, source: (cos(t) + 0.5*sin(t))*cos(x)}}
solver: {precision: double}
time: {end: 2}
)yaml",
            {fmt::format("domain.cells=[{}, 4]", cells), fmt::format("time.step=2/{}", cells)}),
        [](Point at) { return std::sin(2) * std::cos(at.x); });
  };
  EXPECT_NEAR(std::log2(error(32) / error(64)), 2, 0.1);
}

TEST_P(CarriedScalars, ConductAGivenFluxAndASourceThroughAStretchedSlab) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 1], y: [0, 2], cell_size: 0.02, refine: {x: [0, 0.3], y: [0, 2], growth: 1.04}}
fluid: {viscosity: 1}
scalars: {c: {diffusivity: 2, source: 4, reference: 300, boundaries: {left: {flux: 3}, right: 310}}}
time: {end: 20}
)yaml");
  // The parabola is shifted by a quarter of the last cell's width squared.
  EXPECT_LT(
      mean_scalar_error(trial, [](Point at) { return 310 + 1.5 * (1 - at.x) + 1 - square(at.x); }),
      1e-3);
  EXPECT_NEAR(rate_at(trial, "left"), 6, 1e-3);  // κ/h times a float's rounding of 12 is 2e-4
  EXPECT_NEAR(rate_at(trial, "right"), -14, 2e-3);
  EXPECT_EQ(rate_at(trial, "top"), 0);
}

constexpr const char* annulus = R"yaml(
parameters: {N: 16}
domain: {x: [-2.13, 2.2], y: [-2.17, 2.1], cell_size: 1/N}
fluid: {viscosity: 1}
bodies:
  - {name: rod, circle: {center: [0, 0], radius: 1}}
  - {name: pipe, circle: {center: [0, 0], radius: 2}, invert: true}
scalars: {c: {diffusivity: 0.5, bodies: {rod: 1, pipe: 0}}}
solver: {precision: double}
time: {end: 10}
)yaml";

/// Lévêque's solution, for a wall that warms up from x = 0.3 to 0.5. Its layer is one or two cells
/// thick.
TEST_P(CarriedScalars, GiveAShearFlowItsHeatAtAnyAngleToTheGrid) {
  for (const int angle : {0, 8, 15}) {
    const Trial trial = run(fmt::format(R"yaml(
parameters: {{c: cos(rad({0})), s: sin(rad({0}))}}
domain: {{x: [0, 2], y: [0, 1], cell_size: 1/16}}
fluid: {{viscosity: 0.5}}
boundaries:
  left: {{type: inflow, u: "c*max(0, (y - 0.09)*c)", v: "s*max(0, (y - 0.09)*c)"}}
  top: {{type: inflow, u: c*((y - 0.09)*c - x*s), v: s*((y - 0.09)*c - x*s)}}
  right: {{type: pressure, p: 0}}
bodies: [{{name: wall, rectangle: {{center: [0, -1.91], size: [12, 4]}}, angle: {0}, pivot: [0, 0.09]}}]
scalars: {{c: {{diffusivity: 1/4000, bodies: {{wall: "min(1, max(0, (x - 0.3)/0.2))"}}}}}}
time: {{end: 60}}
)yaml",
                                        angle));
    const double exact = 0.8075 * std::pow(1.6 / std::cos(angle * pi / 180) / 4000, 2.0 / 3);
    EXPECT_NEAR(rate_at(trial, "wall") / exact, 1, 0.04) << angle;
  }
}

TEST_P(CarriedScalars, GiveAnOilNoMoreHeatThanItsLayerHolds) {
  const Trial trial = run(R"yaml(
domain: {x: [-20, 20], y: [-20, 20], cell_size: 1/24, refine: {x: [-0.7, 1.2], y: [-0.7, 0.7], growth: 1.15}}
fluid: {reynolds: 20}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
bodies: [{name: tube, circle: {center: [0, 0], radius: 0.5}}]
scalars: {c: {diffusivity: 1/20000, bodies: {tube: 1}}}
time: {end: 30}
)yaml");
  // Churchill and Bernstein (1977) give Nu = 28, whose layer is thinner than a cell.
  EXPECT_NEAR(rate_at(trial, "tube") * 20000 / pi / 28, 1, 0.3);
  EXPECT_LE(trial.largest([](const StepReport& step) {
    return std::max(step.scalars[0].highest - 1, -step.scalars[0].lowest);
  }),
            1e-6);
}

TEST_P(CarriedScalars, ConductBetweenCylindersToSecondOrder) {
  const double rate = 2 * pi * 0.5 / std::numbers::ln2;
  const auto exact = [](Point at) { return 1 - std::log2(length(at)); };
  for (const char* wall : {"1", "{flux: 0.5/log(2)}"}) {
    const std::string given = fmt::format("scalars.c.bodies.rod={}", wall);
    const Trial coarse = run(annulus, {given, "N=10", "time.end=30"});
    const Trial fine = run(annulus, {given, "N=40", "time.end=30"});
    const double order =
        std::log2(mean_scalar_error(coarse, exact) / mean_scalar_error(fine, exact)) / 2;
    EXPECT_GT(order, 1.75) << wall;
    RecordProperty(fmt::format("order_{}", wall[0] == '1' ? "value" : "flux"),
                   fmt::format("{:.2f}", order));
    EXPECT_NEAR(rate_at(fine, "rod"), rate, 1e-3 * rate);
    EXPECT_NEAR(rate_at(fine, "pipe"), -rate_at(fine, "rod"), 1e-6);
  }
}

TEST_P(CarriedScalars, HaveTheSameSteadyStateWithImplicitAndExplicitDiffusion) {
  const auto rate = [&](const char* stepping) {
    return rate_at(run(annulus, {"N=8", "time.end=40", "forcing={x: -y, y: x}", "time.step=0.02",
                                 "scalars.c.bodies.rod=x^2", stepping}),
                   "pipe");
  };
  EXPECT_NEAR(rate("solver.diffusion=implicit"), rate("solver.diffusion=explicit"), 1e-6);
}

TEST_P(CarriedScalars, DoNotPassAWallThinnerThanACell) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [33, 31]}
fluid: {viscosity: 0.01}
boundaries: {top: {type: wall, u: 1}}
bodies: [{plate: {from: [0.4, -0.1], to: [0.6, 1.1], thickness: 0.005}}]
scalars: {c: {diffusivity: 0.05, boundaries: {left: 1}}}
time: {end: 10}
)yaml");
  EXPECT_GT(trial.simulation->sample_at({0.4, 0.5})->scalars[0], 0.9);
  EXPECT_EQ(trial.simulation->sample_at({0.6, 0.5})->scalars[0], 0);
}

constexpr const char* closed_box = R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [47, 41]}
fluid: {viscosity: 1e-3}
boundaries: {top: {type: wall, u: 1}}
bodies: [{name: paddle, ellipse: {center: [0.5, 0.45], radii: [0.25, 0.08]}, angle: 20}]
scalars: {c: {diffusivity: 0, initial: 1 + (x > 0.4), buoyancy: [0, 2]}}
time: {end: 2}
)yaml";

TEST_P(CarriedScalars, KeepTheirTotalAndTheirBoundsInAClosedBox) {
  std::mt19937 random(6);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  for (int n = 0; n < 12; ++n) {
    const bool single = n % 2 == 0;
    Overrides overrides{
        single ? "solver.precision=single" : "solver.precision=double",
        fmt::format("scalars.c.diffusivity={}", n < 4 ? 0 : std::pow(10, between(-4, 0))),
        fmt::format("bodies.paddle.angle={}", between(0, 180))};
    if (n % 4 >= 2)
      overrides.push_back(fmt::format("bodies.paddle.motion={{angle: {}*t}}", between(-200, 200)));
    if (n >= 8) overrides.emplace_back("solver.diffusion=implicit");
    SCOPED_TRACE(fmt::format("case {}", n));
    expect_kept(run(closed_box, overrides), single ? 2e-7 : 1e-13, single ? 5e-7 : 1e-14);
  }
}

TEST_P(CarriedScalars, ConserveByTheirFluxesSoThatTheBooksHaveLittleToRestore) {
  const Trial trial = run(closed_box, {"bodies=null", "scalars.c.diffusivity=1e-3",
                                       "solver={precision: double, tolerance: 1e-12}"});
  EXPECT_LT(
      trial.largest([](const StepReport& step) { return std::abs(step.scalars[0].restored); }),
      1e-13);
}

TEST_P(CarriedScalars, StayUniformAroundAMovingBody) {
  const Trial trial = run(closed_box, {"scalars.c.initial=300", "scalars.c.buoyancy=null",
                                       "bodies.paddle.motion={x: 0.1*sin(4*t), angle: 150*t}"});
  EXPECT_EQ(trial.last().scalars[0].lowest, 300);
  EXPECT_EQ(trial.last().scalars[0].highest, 300);
}

constexpr const char* warm_channel = R"yaml(
domain: {x: [0, 4], y: [0, 1], cells: [81, 21]}
fluid: {viscosity: 0.02}
boundaries:
  left: [{name: jet, type: inflow, from: 0.2, to: 0.9, u: 1}]
  right: outflow
bodies:
  - {name: hot, circle: {center: [1, 0.5], radius: 0.15}}
  - {name: coil, rectangle: {center: [2, 0.4], size: [0.3, 0.2]}, angle: 30}
scalars:
  c:
    diffusivity: 0.02
    reference: 20
    boundaries: {bottom: 25 + sin(3*t), top: {flux: -0.1}}
    bodies: {hot: 30, coil: {flux: 0.5}}
solver: {precision: double}
time: {end: 3}
)yaml";

TEST_P(CarriedScalars, GainWhatTheirRatesSay) {
  for (const auto& [stepping, tolerance] : {std::pair{"explicit", 1e-6}, {"implicit", 1e-3}}) {
    const Trial trial = run(warm_channel, {fmt::format("solver.diffusion={}", stepping)});
    double entered = 0;
    for (const StepReport& step : trial.history) {
      const std::vector<double>& rates = step.scalars[0].rates;
      entered += step.dt * (std::accumulate(rates.begin(), rates.end(), 0.0) -
                            rates[4]);  // the jet is in left too
    }
    const double gained = trial.last().scalars[0].total - trial.history[0].scalars[0].total;
    EXPECT_NEAR(gained, entered, tolerance * gained) << stepping;
    EXPECT_NEAR(rate_at(trial, "top"), -0.4, 1e-12);
    EXPECT_NEAR(rate_at(trial, "coil"), 0.5, 0.05);  // the grid cuts its corners
    // What flows in carries the reference, and no more.
    EXPECT_NEAR(rate_at(trial, "jet"), 20 * trial.last().boundaries[0].flow_rate, 14 * tolerance);
    EXPECT_EQ(rate_at(trial, "left"), rate_at(trial, "jet"));
  }
}

TEST_P(CarriedScalars, LeaveAStableLayerAtRestAndPressABodyByItsWeight) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [40, 40]}
fluid: {viscosity: 0.01, density: 2}
bodies: [{circle: {center: [0.5, 0.5], radius: 0.2}}]
scalars: {c: {initial: y - 3, buoyancy: [0, 1], reference: 0}}
solver: {precision: double}
time: {end: 5}
)yaml");
  EXPECT_LT(trial.last().max_speed, 1e-7);
  const double displaced = 2 * pi * 0.04 * 2.5;
  EXPECT_NEAR(trial.last().bodies[0].force.y, displaced, 0.005 * displaced);
}

TEST_P(CarriedScalars, CarryOverAChangeOfGridAndTakeABrush) {
  Trial trial =
      start(setup_of(drifting_wave, {"k=0", "scalars.c.reference=5",
                                     "events=[{t: 1, set: {N: 50, scalars.c.reference: -1}},"
                                     "{t: 1, stir: {at: [1, 1], radius: 0.6, scalars: {c: 7}}}]"}));
  trial.run_to(1);
  trial.simulation->apply(trial.setup.events[0]);
  EXPECT_LT(
      mean_scalar_error(trial, [](Point at) { return std::sin(at.x - 1) * std::cos(at.y + 0.5); }),
      0.01);
  const double far = trial.simulation->sample_at({2, 1})->scalars[0];
  trial.simulation->apply(trial.setup.events[1]);
  EXPECT_NEAR(trial.simulation->sample_at({1, 1})->scalars[0], 7, 0.05);
  EXPECT_EQ(trial.simulation->sample_at({2, 1})->scalars[0], far);
  const double total = trial.simulation->report().scalars[0].total;
  EXPECT_NEAR(trial.run_to(2).last().scalars[0].total, total, 1e-11);
}

}  // namespace
}  // namespace eddyline
