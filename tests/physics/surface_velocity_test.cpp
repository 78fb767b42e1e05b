// Walls that blow, suck and slide by themselves.

#include <gmock/gmock.h>

#include <numbers>
#include <random>

#include "support/trial.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

class SurfaceVelocity : public Physics {
 protected:
  static constexpr const char* duct = R"yaml(
parameters: {N: 24, Q: 0.1}
domain: {x: [0, 3], y: [0, 1], cells: [3*N, N]}
fluid: {viscosity: 0.02}
boundaries: {right: outflow}
solver: {precision: double}
time: {end: 0.05}
)yaml";

  /// A rod of radius 0.4 in a pipe of radius 1.
  static constexpr const char* annulus = R"yaml(
parameters: {N: 40, belt: 1, V: 0}
domain: {x: [-1.13, 1.07], y: [-1.09, 1.11], cells: [N, N]}
fluid: {viscosity: 0.1}
bodies:
  - {name: rod, circle: {center: [0, 0], radius: 0.4}, surface: {tangential: belt, normal: V}}
  - {name: pipe, circle: {center: [0, 0], radius: 1}, invert: true, surface: {normal: -0.4*V}}
probes: {on_rod: [0.4*cos(1), 0.4*sin(1)]}
time: {end: 4}
)yaml";

  /// The steady swirl there is a/r + b·rⁿ, with n = 1 + 0.4·V/ν.
  struct Swirl {
    explicit Swirl(double blowing)
        : n(1 + 4 * blowing), a(1 / (1 / 0.4 - std::pow(0.4, n))), outwards(0.4 * blowing) {}

    [[nodiscard]] double error(Point at, const Sample& flow) const {
      const double r = length(at);
      const Point exact =
          (at * (outwards / r) + Point{-at.y, at.x} * (a / r - a * std::pow(r, n))) * (1 / r);
      return length(Point{flow.u, flow.v} - exact);
    }
    /// What is carried and conducted through any circle, and so what the fluid gives the rod.
    [[nodiscard]] double moment() const { return -2 * pi * a * (0.2 + outwards); }

    double n;
    double a;
    double outwards;
  };

  static double leaving(const Trial& trial) { return -trial.last().boundaries[1].flow_rate; }
};
ON_EACH_BACKEND(SurfaceVelocity);

TEST_P(SurfaceVelocity, AJetHasItsExactFlowRateOnAnyGrid) {
  struct Jet {
    const char* body;
    double flow_rate;
  };
  const std::array jets{
      Jet{"circle: {center: [1, 0.5], radius: 0.2}, surface: {normal: 1}", 0.4 * pi},
      Jet{"circle: {center: [1, 0.5], radius: 0.2}, "
          "surface: {normal: 'if(abs(atan2(y - 0.5, x - 1) - 1) < 0.02, 3, 0)'}",
          3 * 0.2 * 0.04},
      Jet{"rectangle: {center: [1, 0.5], size: [0.5, 0.25]}, angle: 20, surface: {normal: -1}",
          -1.5},
      Jet{"plate: {from: [1, 0.3], to: [1.4, 0.6], thickness: 0.004}, surface: {normal: 0.5}",
          0.504},
      Jet{"rectangle: {center: [0, 0], size: [1, 0.6]}, surface: {normal: x}", 0.125 + 0.15},
      Jet{"circle: {center: [1, 0.5], radius: 0.2}, motion: {y: 0.1*sin(9*t), angle: 200*t}, "
          "surface: {normal: 1 + 4*t*(x - 1)^2}",
          0.4 * pi * 1.004}};
  std::mt19937 random(3);
  for (const auto& [body, flow_rate] : jets) {
    for (const int cells : {9, std::uniform_int_distribution(16, 40)(random)}) {
      const Trial trial =
          run(duct, {fmt::format("N={}", cells), fmt::format("bodies=[{{{}}}]", body)});
      // A wall is followed to a thousandth of a cell where it leaves the domain.
      EXPECT_NEAR(leaving(trial) / flow_rate, 1, body[0] == 'r' ? 5e-4 : 1e-6) << body << cells;
    }
  }
}

TEST_P(SurfaceVelocity, SwirlWithAndWithoutBlowingConvergesAtSecondOrder) {
  for (const char* viscosity : {"solver.viscosity=explicit", "solver.viscosity=implicit"}) {
    for (const double blowing : {0.0, 0.5}) {
      const Swirl exact(blowing);
      std::vector<double> errors;
      for (const int cells : {32, 64}) {
        const Trial trial =
            run(annulus, {viscosity, fmt::format("N={}", cells), fmt::format("V={}", blowing)});
        errors.push_back(trial.largest_in_fluid(
            [&](Point at, const Sample& flow) { return exact.error(at, flow); }));
        if (cells < 64) continue;
        EXPECT_NEAR(trial.last().bodies[0].moment / exact.moment(), 1, 0.01)
            << viscosity << blowing;
        EXPECT_NEAR(trial.last().bodies[1].moment / exact.moment(), -1, 0.01);
        EXPECT_LT(exact.error({0.4 * std::cos(1), 0.4 * std::sin(1)}, trial.last().probes[0]),
                  5e-3);
      }
      EXPECT_LT(errors[1], 0.01) << viscosity << blowing;
      EXPECT_GT(errors[0] / errors[1], 3) << viscosity << blowing;
    }
  }
}

TEST_P(SurfaceVelocity, ABeltOnACircleHasTheShearOfOneThatTurns) {
  const Trial trial = run(annulus, {"N=64"});
  const Point normal{std::cos(2), std::sin(2)};
  const Grid& grid = trial.setup.flow.grid;
  const Point at = normal * 0.4;
  const WallSample wall = trial.simulation->sample_walls(std::make_shared<std::vector<WallSite>>(
      1, WallSite{at, normal, {grid.x.cell_at(at.x), grid.y.cell_at(at.y)}}))[0];
  EXPECT_NEAR(cross(normal, wall.friction) * 2 * pi * 0.16 / Swirl(0).moment(), 1, 0.02);
}

TEST_P(SurfaceVelocity, TheForceIsTheMomentumThatTheFluidLosesWithTheJets) {
  for (const char* viscosity : {"solver.viscosity=explicit", "solver.viscosity=implicit"}) {
    const Trial trial = run(R"yaml(
domain: {x: [0, 2], y: [0, 1], cells: [96, 48]}
fluid: {viscosity: 0.005}
boundaries: {left: periodic, right: periodic, bottom: periodic, top: periodic}
bodies:
  - rectangle: {center: [1.95, 0.5], size: [0.25, 0.25]}
    surface: {normal: "(1 - exp(-9*t))*(if(x > 2.074 and abs(y - 0.5) < 0.0625, 2, 0) - (abs(y - 0.5) > 0.1249)/2)"}
solver: {precision: double}
time: {end: 0.6}
)yaml",
                            {viscosity});
    double impulse = 0;
    for (const StepReport& step : trial.history) impulse += step.bodies[0].force.x * step.dt;
    const double momentum = trial.last().mean_velocity.x * trial.simulation->areas().fluid;
    EXPECT_NEAR(-impulse / momentum, 1, 2e-3) << viscosity;
    // The jet carries 2² × 0.125, and the suction draws in some of its own flow again.
    EXPECT_THAT(-trial.last().bodies[0].force.x / 0.5,
                testing::AllOf(testing::Gt(0.7), testing::Lt(1.2)));
  }
}

/// In a pipe of radius R, a disc of radius a whose wall slides at B·sin θ swims at
/// B/2·(R² − a²)/(R² + a²), and so slowly here that it stays in the middle.
TEST_P(SurfaceVelocity, ASquirmerSwimsAtTheSpeedOfStokesFlow) {
  for (const char* viscosity : {"solver.viscosity=explicit", "solver.viscosity=implicit"}) {
    const Trial trial =
        run(annulus, {viscosity, "bodies.rod.surface={tangential: 0.01*y/0.4}", "time.end=3",
                      "bodies.rod.mount={mass: 0.2, x: free}", "bodies.pipe.surface=null"});
    const StepReport& before = trial.history[trial.history.size() - 2];
    const double speed =
        (trial.last().bodies[0].displacement[0] - before.bodies[0].displacement[0]) /
        trial.last().dt;
    EXPECT_NEAR(speed / (0.005 * 0.84 / 1.16), 1, 0.02) << viscosity;
  }
}

TEST_P(SurfaceVelocity, ABodyAtRestHasTheSameJetWhileAnotherTurnsFarAway) {
  const std::string jet =
      "{circle: {center: [1, 0.5], radius: 0.2}, surface: {normal: 5*t*(x > 1), tangential: t}}";
  const auto force_with = [&](const char* motion) {
    return run(duct, {"time={end: 0.2, step: 0.002}",
                      fmt::format("bodies=[{}, {{circle: {{center: [2.5, 0.5], radius: 0.1}}{}}}]",
                                  jet, motion)})
        .last()
        .bodies[0]
        .force;
  };
  const Point still = force_with("");
  EXPECT_LT(length(force_with(", motion: {x: 1e-9*t}") - still), 0.02 * length(still));
}

TEST_P(SurfaceVelocity, AJetCarriesItsWallsValueAndTheBudgetCloses) {
  for (const char* diffusion : {"solver.diffusion=explicit", "solver.diffusion=implicit"}) {
    const Trial trial = run(
        duct,
        {diffusion, "N=16", "time.end=20", "boundaries.left={type: inflow, u: 1}",
         "bodies=[{name: jet, circle: {center: [1, 0.5], radius: 0.2}, surface: {normal: 0.5}}]",
         "scalars={c: {diffusivity: 0.002, initial: 300, bodies: {jet: 301}}}"});
    const ScalarReport& now = trial.last().scalars[0];
    const double blown = 0.2 * pi;
    // At a Péclet number of 50, diffusion adds next to nothing.
    EXPECT_NEAR(now.rates.back() - 300 * blown, blown, 0.02 * blown) << diffusion;
    EXPECT_NEAR(now.rates[0] + now.rates[1] + now.rates.back(), 0, 1e-3 * blown) << diffusion;
    EXPECT_LT(std::abs(now.restored), 1e-3 * blown * trial.last().dt) << diffusion;
    EXPECT_LE(trial.largest([](const StepReport& step) { return step.scalars[0].highest; }),
              301 + 1e-9);
  }
}

TEST_P(SurfaceVelocity, BlowingIntoAClosedRegionIsRefused) {
  EXPECT_THAT([] { run(annulus, {"V=1", "bodies.pipe.surface=null"}); },
              testing::ThrowsMessage<SetupError>(
                  testing::HasSubstr("bodies.rod.surface blows fluid that has nowhere to go")));
}

}  // namespace
}  // namespace eddyline
