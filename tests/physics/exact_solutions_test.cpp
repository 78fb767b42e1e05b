// Flows whose solution is known in closed form.

#include <numbers>

#include "support/trial.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

class ExactSolutions : public Physics {
 protected:
  /// The largest error of Taylor-Green vortices that a uniform stream carries along.
  static double carried_vortex_error(int cells, const Overrides& more, bool stretched = false) {
    Overrides overrides{fmt::format("N={}", cells), "solver.precision=double", "nu=0.05",
                        "time.end=1", "initial={u: 1 + sin(x)*cos(y), v: 0.5 - cos(x)*sin(y)}"};
    overrides.insert(overrides.end(), more.begin(), more.end());
    eddyline::Setup setup = bundled("taylor-green", overrides);
    if (stretched)
      setup.flow.grid = {uneven(0, 2 * pi, cells, true), uneven(0, 2 * pi, cells + 1, true)};
    return run(setup).largest_in_fluid([](Point at, const Sample& flow) {
      const Point p = at - Point{1, 0.5};
      const double decay = std::exp(-2 * 0.05);
      return std::hypot(flow.u - 1 - decay * std::sin(p.x) * std::cos(p.y),
                        flow.v - 0.5 + decay * std::cos(p.x) * std::sin(p.y));
    });
  }

  /// Widths that vary smoothly by a factor of 2.3.
  static GridAxis uneven(double low, double high, int cells, bool periodic) {
    std::vector<double> edges;
    for (int i = 0; i <= cells; ++i) {
      const double s = 1.0 * i / cells;
      edges.push_back(low + (high - low) * (s - 0.4 * std::sin(2 * pi * s) / (2 * pi)));
    }
    return GridAxis(edges, periodic);
  }
};

TEST_P(ExactSolutions, TaylorGreenConvergesAtOrderTwo) {
  for (const char* advection : {"blended", "central", "upwind"}) {
    const Overrides scheme{fmt::format("solver.advection={}", advection)};
    const double order =
        std::log2(carried_vortex_error(64, scheme) / carried_vortex_error(128, scheme));
    EXPECT_NEAR(order, 2, 0.1) << advection;
    RecordProperty(advection, fmt::format("{:.3f}", order));
  }
}

TEST_P(ExactSolutions, TaylorGreenConvergesAtOrderTwoOnAStretchedGrid) {
  EXPECT_NEAR(std::log2(carried_vortex_error(48, {}, true) / carried_vortex_error(96, {}, true)), 2,
              0.1);
}

TEST_P(ExactSolutions, TaylorGreenHasItsPressureEnergyAndEnstrophy) {
  Trial trial = start(bundled("taylor-green", {"N=64", "fluid.density=3"}));
  constexpr double second_order = 0.01;  // h² at 64 cells
  for (const double time : {0.0, 5.0}) {
    const double decay = std::exp(-4 * 0.01 * time);
    trial.run_to(time);
    EXPECT_NEAR(trial.last().kinetic_energy / (pi * pi * decay), 1, second_order / 10);
    EXPECT_NEAR(trial.last().enstrophy / (2 * pi * pi * decay), 1, second_order / 10);
    EXPECT_LT(trial.largest_in_fluid([&](Point at, const Sample& flow) {
      return std::abs(flow.pressure / 3 - decay * (std::cos(2 * at.x) + std::cos(2 * at.y)) / 4);
    }),
              second_order / 2);
  }
}

TEST_P(ExactSolutions, TheStepIsThirdOrderInTime) {
  const auto probe_after = [](double dt) {
    return run(bundled("taylor-green",
                       {"N=16", "solver={precision: double, tolerance: 1e-13, advection: central}",
                        "initial.u=1 + sin(x)*cos(y)", "forcing.x=cos(3*t)*sin(y)",
                        fmt::format("time={{end: 1, step: {}}}", dt)}))
        .last()
        .probes[0]
        .u;
  };
  const double middle = probe_after(0.02);
  EXPECT_NEAR(std::log2((probe_after(0.04) - middle) / (middle - probe_after(0.01))), 3, 0.15);
}

TEST_P(ExactSolutions, AStepReportsThePressureOfASixthOfAStepBeforeItsEnd) {
  const auto pressure_at_end = [](double end, double dt) {
    return run(bundled("taylor-green", {"N=16", "solver={precision: double, advection: central}",
                                        "initial.u=1 + sin(x)*cos(y)",
                                        fmt::format("time={{end: {}, step: {}}}", end, dt)}))
        .last()
        .probes[0]
        .pressure;
  };
  // It changes by 0.007 in a sixth of the longer step, and what is left is of second order.
  EXPECT_NEAR(pressure_at_end(0.8 + 0.04 / 6, 0.041), pressure_at_end(0.8 + 0.001 / 6, 0.001),
              1e-3);
}

constexpr const char* pressure_driven = R"(
parameters: {N: 32}
domain: {x: [0, 2], y: [0, 1], cells: [N, N]}
fluid: {viscosity: 0.1, density: 2}
boundaries: {left: {type: pressure, p: 8.2}, right: {type: pressure, p: 5}}
time: {end: 25}
solver: {precision: double}
probes: {wall: [0.5, 0]}
)";

double off_parabola(Point at, const Sample& flow) {
  return std::hypot(flow.u - 4 * at.y * (1 - at.y), flow.v);
}

TEST_P(ExactSolutions, APressureDropDrivesPoiseuillesParabola) {
  for (const int cells : {16, 32}) {
    const Trial trial = run(pressure_driven, {fmt::format("N={}", cells)});
    // A mirrored ghost cell shifts the parabola by exactly h² of its peak.
    EXPECT_NEAR(trial.largest_in_fluid(off_parabola), 1.0 / square(cells), 1e-6);
    EXPECT_NEAR(trial.last().boundaries[0].flow_rate, 2.0 / 3, 1.5 / square(cells));
    EXPECT_NEAR(trial.last().boundaries[1].pressure, 5, 1e-6);
    EXPECT_NEAR(trial.last().probes[0].pressure, 7.4, 1e-6);
    EXPECT_NEAR(trial.last().probes[0].vorticity, -4, 1e-5);
  }
}

TEST_P(ExactSolutions, PoiseuillesParabolaHoldsOnAStretchedGrid) {
  const auto error = [](int cells) {
    eddyline::Setup setup = setup_of(pressure_driven, {"time.end=15"});
    setup.flow.grid = {uneven(0, 2, 8, false), uneven(0, 1, cells, false)};
    return run(setup).largest_in_fluid(off_parabola);
  };
  EXPECT_NEAR(std::log2(error(16) / error(32)), 2, 0.1);
}

TEST_P(ExactSolutions, AnOscillatingPressureMovesAPlugOfFluid) {
  const Trial trial =
      run(pressure_driven, {"N=8", "fluid.viscosity=1e-6", "time.end=1.25", "boundaries.top=slip",
                            "boundaries.bottom=slip", "boundaries.right.p=1000",
                            "boundaries.left.p=1000 + 4*cos(2*pi*t)"});
  EXPECT_LT(trial.largest([](const StepReport& step) {
    return std::abs(step.mean_velocity.x * 2 * pi - std::sin(2 * pi * step.time));
  }),
            1e-3);  // the midpoint rule, over stages of up to a sixtieth of the period
}

TEST_P(ExactSolutions, AnOscillatingWallMakesStokesLayer) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 1], y: [0, 10], cells: [4, 200]}
fluid: {viscosity: 0.5}
boundaries: {left: periodic, right: periodic, bottom: {type: wall, u: cos(t)}}
initial: {u: exp(-y)*cos(y)}
time: {end: 4}
)yaml");
  EXPECT_LT(trial.largest_in_fluid([](Point at, const Sample& flow) {
    return std::abs(flow.u - std::exp(-at.y) * std::cos(4 - at.y));
  }),
            square(0.05) / 3);
}

TEST_P(ExactSolutions, ForcingAndDragBalanceInKolmogorovFlow) {
  const Trial trial = run(bundled("taylor-green", {"N=48", "initial=null", "nu=0.25", "time.end=20",
                                                   "forcing={x: sin(y), drag: 0.75}"}));
  EXPECT_LT(trial.largest_in_fluid(
                [](Point at, const Sample& flow) { return std::abs(flow.u - std::sin(at.y)); }),
            0.25 * square(2 * pi / 48) / 10);  // the viscous share, times the Laplacian's h²/12
}

TEST_P(ExactSolutions, NoiseHasItsAmplitudeAndIsTheSameOnAnyGrid) {
  const auto noisy = [](int cells, int seed) {
    return start(bundled("taylor-green",
                         {fmt::format("N={}", cells),
                          fmt::format("initial={{noise: {{amplitude: 2, length: 0.7, seed: {}}}}}",
                                      seed)}))
        .last();
  };
  const StepReport fine = noisy(256, 1);
  EXPECT_NEAR(std::sqrt(2 * fine.kinetic_energy) / (2 * pi), 2, 0.01);
  EXPECT_NEAR(noisy(181, 1).probes[0].u, fine.probes[0].u, 0.02);
  EXPECT_GT(std::abs(noisy(181, 2).probes[0].u - fine.probes[0].u), 0.1);
}

ON_EACH_BACKEND(ExactSolutions);

}  // namespace
}  // namespace eddyline
