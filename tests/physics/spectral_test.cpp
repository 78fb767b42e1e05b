// Periodic boxes, against exact solutions and against finite volumes.

#include <numbers>

#include "flow/spectral/periodic_box.hpp"
#include "support/trial.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

constexpr const char* box = R"yaml(
domain: {x: [0, 2*pi], y: [0, 2*pi], cells: [32, 32]}
fluid: {viscosity: 0.02, density: 3}
boundaries: {left: periodic, right: periodic, bottom: periodic, top: periodic}
solver: {precision: double}
time: {end: 1}
)yaml";

constexpr const char* carried_vortices = "initial={u: 1 + sin(x)*cos(y), v: -0.5 - cos(x)*sin(y)}";
constexpr const char* eddies = "initial={noise: {amplitude: 1, length: 2, seed: 3}}";

class Spectrally : public Physics {
 protected:
  static double error_of_vortices(Point at, const Sample& flow) {
    const double strength = std::exp(-2 * 0.02);
    const auto [x, y] = at - Point{1, -0.5};
    return std::max(
        {std::abs(flow.u - 1 - strength * std::sin(x) * std::cos(y)),
         std::abs(flow.v + 0.5 + strength * std::cos(x) * std::sin(y)),
         std::abs(flow.pressure - 3 * square(strength) * (std::cos(2 * x) + std::cos(2 * y)) / 4),
         std::abs(flow.vorticity - 2 * strength * std::sin(x) * std::sin(y))});
  }
};
ON_EACH_BACKEND(Spectrally);

TEST(PeriodicBox, IsSpectralUnlessTheSceneOrItsCellsRuleThatOut) {
  EXPECT_TRUE(is_spectral(setup_of(box)));
  EXPECT_TRUE(is_spectral(setup_of(box, {"domain.cells=[100, 45]"})));
  for (const char* change :
       {"domain.cells=[28, 32]", "domain.cells=[32, 4096]", "solver.advection=blended",
        "solver.viscosity=implicit", "bodies=[{circle: {center: [3, 3], radius: 1}}]"})
    EXPECT_FALSE(is_spectral(setup_of(box, {change}))) << change;
}

TEST_P(Spectrally, VorticesAreCarriedExactlyOnAnyCells) {
  for (const char* cells : {"[32, 32]", "[45, 50]", "[54, 40]", "[36, 75]"}) {
    const Trial trial = run(box, {carried_vortices, fmt::format("domain.cells={}", cells),
                                  "time.step=0.01", "probes={p: [0.03, 6.1]}"});
    // Finite volumes err by 0.03.
    EXPECT_LT(trial.largest_in_fluid(error_of_vortices), 2e-8) << cells;
    EXPECT_LT(error_of_vortices({0.03, 6.1}, trial.last().probes[0]), 2e-6) << cells;
    const double of_vortices = square(pi) * std::exp(-4 * 0.02);
    EXPECT_NEAR(trial.last().kinetic_energy, 2.5 * square(pi) + of_vortices, 1e-8) << cells;
    EXPECT_NEAR(trial.last().enstrophy, 2 * of_vortices, 1e-8) << cells;
    EXPECT_LT(trial.largest(&StepReport::divergence), 1e-13) << cells;
  }
}

TEST_P(Spectrally, StepsAreOfFourthOrder) {
  const auto error = [](double step) {
    return run(box, {carried_vortices, fmt::format("time.step={}", step)})
        .largest_in_fluid(error_of_vortices);
  };
  EXPECT_NEAR(std::log2(error(0.1) / error(0.05)), 4, 0.2);
}

TEST_P(Spectrally, AForceThatVariesDrivesItsExactFlowHoweverViscous) {
  for (const double nu : {0.02, 5.0, 300.0}) {
    // Its last part is a gradient, which the pressure holds.
    const Trial trial = run(box, {fmt::format("fluid.viscosity={}", nu),
                                  "forcing={x: sin(2*y)*cos(3*t) + cos(x), y: 0.5, drag: 0.1}"});
    const double rate = 4 * nu + 0.1;
    const double strength =
        (rate * (std::cos(3.0) - std::exp(-rate)) + 3 * std::sin(3.0)) / (square(rate) + 9);
    const double amplitude = 1 / std::hypot(rate, 3);
    EXPECT_NEAR(trial.last().mean_velocity.y, 5 * (1 - std::exp(-0.1)), 1e-12) << nu;
    const Trial level = run(box, {fmt::format("fluid.viscosity={}", nu),
                                  "forcing={x: sin(2*y)*cos(3*t) + cos(x), drag: 0.1}"});
    EXPECT_LT(level.largest_in_fluid([&](Point at, const Sample& flow) {
      return std::max(std::abs(flow.u - strength * std::sin(2 * at.y)) / amplitude,
                      std::abs(flow.pressure - 3 * std::sin(at.x)));
    }),
              1e-5)
        << nu;
  }
}

TEST_P(Spectrally, FiniteVolumesConvergeToTheSameBuoyantFlow) {
  const auto reading = [](int cells, const char* advection) {
    const char* scalar =
        "scalars={c: {initial: sin(x + y), diffusivity: 0.05, reference: 0, buoyancy: [0, 1]}}";
    return run(box, {eddies, fmt::format("domain.cells=[{0}, {0}]", cells),
                     fmt::format("solver.advection={}", advection), scalar, "time.end=0.5"})
        .last();
  };
  const StepReport spectral = reading(96, "auto");
  const double coarse = reading(48, "central").kinetic_energy;
  const double fine = reading(96, "central").kinetic_energy;
  // The scalar and its buoyancy are of second order in both.
  EXPECT_NEAR(spectral.kinetic_energy, fine + (fine - coarse) / 3, 0.1 * std::abs(fine - coarse));
  EXPECT_NEAR(spectral.scalars[0].total, 0, 1e-12);
  EXPECT_LT(spectral.scalars[0].highest, 1);
}

TEST_P(Spectrally, NoWaveGrowsInAFastStreamWithoutViscosity) {
  for (const char* stream : {"u: 1", "u: 1, v: -1", "u: 0.3, v: 1"}) {
    const Trial trial =
        run(box, {"fluid.viscosity=1e-12", "time.end=60", "domain.cells=[32, 48]",
                  fmt::format("initial={{{}, noise: {{amplitude: 1e-4, length: 0.2}}}}", stream)});
    EXPECT_LE(trial.largest(&StepReport::enstrophy), trial.history[0].enstrophy) << stream;
  }
}

TEST_P(Spectrally, EddiesThatTheGridCannotResolveOnlyLoseEnergy) {
  const Trial trial =
      run(box, {eddies, "fluid.viscosity=1e-9", "time.end=20", "solver.precision=single"});
  EXPECT_LT(trial.largest(&StepReport::kinetic_energy), 1.00001 * trial.history[0].kinetic_energy);
  EXPECT_GT(trial.last().kinetic_energy, 0.9 * trial.history[0].kinetic_energy);
}

TEST_P(Spectrally, RoundingDoesNotGatherOverManySteps) {
  const Trial trial =
      run(box, {"initial={u: sin(3*y)}", "initial.noise.amplitude=0", "fluid.viscosity=1e-12",
                "solver.precision=single", "domain.cells=[20, 30]", "time={end: 5, step: 0.001}"});
  EXPECT_NEAR(trial.last().kinetic_energy / trial.history[0].kinetic_energy, 1, 1e-6);
}

}  // namespace
}  // namespace eddyline
