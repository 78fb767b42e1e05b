// The velocity around the axis of revolution, against exact solutions.

#include <gmock/gmock.h>

#include "support/scalar_trial.hpp"

namespace eddyline {
namespace {

class Swirl : public Physics {};
ON_EACH_BACKEND(Swirl);

constexpr const char* turning_rod = R"yaml(
parameters: {N: 8}
domain: {x: [0, 4/N], y: [0, 2], cell_size: 1/N, axisymmetric: true}
fluid: {viscosity: 0.5}
boundaries: {left: periodic, right: periodic}
bodies: [{name: rod, rectangle: {center: [2/N, 0], size: [4/N, 2 + 2/(3*N)]}, surface: {w: y}}]
solver: {precision: double}
time: {end: 10}
probes: {inner: [0, 1.25], outer: [0, 1.75]}
)yaml";

TEST_P(Swirl, GivesCircularCouetteFlowAndItsPressureToSecondOrder) {
  const auto error = [&](int cells) {
    const Trial trial = run(turning_rod, {fmt::format("N={}", cells)});
    const double rod = square(1 + 1.0 / (3 * cells));
    const double a = -rod / (4 - rod);
    const double b = -4 * a;
    const auto pressure = [&](double r) {
      return square(a * r) / 2 + 2 * a * b * std::log(r) - square(b / r) / 2;
    };
    const double rise = trial.last().probes[1].pressure - trial.last().probes[0].pressure;
    EXPECT_NEAR(rise / (pressure(1.75) - pressure(1.25)), 1, 0.005 * square(32.0 / cells));
    EXPECT_LT(trial.last().max_speed, 1e-4);
    return noted(fmt::format("error_{}", cells),
                 mean_scalar_error(trial, [&](Point at) { return a * at.y + b / at.y; }));
  };
  EXPECT_GT(noted("order", std::log2(error(16) / error(32))), 1.8);
}

TEST_P(Swirl, KeepsARigidRotationInsideSidesThatSlip) {
  for (const char* stepping : {"explicit", "implicit"}) {
    const Trial trial = run(R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [12, 12], axisymmetric: true}
fluid: {viscosity: 0.1}
boundaries: {left: slip, right: slip, top: slip}
initial: {w: 3*y, noise: {amplitude: 0}}
solver: {precision: double, tolerance: 1e-10}
time: {end: 5}
)yaml",
                            {fmt::format("solver.diffusion={}", stepping)});
    EXPECT_LT(mean_scalar_error(trial, [](Point at) { return 3 * at.y; }), 1e-8);
  }
}

/// Von Kármán (1921): the disc's shear is 0.615922·r·Ω·√(Ω/ν), and it draws fluid in at
/// 0.884474·√(ν·Ω).
TEST_P(Swirl, DrawsFluidTowardsARotatingDisc) {
  const Trial trial = run(bundled("rotating-disc", {"N=8"}));
  const ScalarAtPlace ring = scalar_at(trial, "ring");
  EXPECT_NEAR(noted("shear", rate_at(trial, "ring") / (ring.area * ring.mean) / 0.615922 - 1), 0,
              0.005);
  EXPECT_NEAR(noted("inflow", trial.last().probes[0].u / -0.884474 - 1), 0, 0.005);
}

TEST_P(Swirl, RefusesAViscosityThatVaries) {
  EXPECT_THAT(
      [&] {
        start(setup_of(turning_rod, {"fluid.viscosity=1 + shear_rate", "reference.viscosity=1"}));
      },
      testing::ThrowsMessage<SetupError>(testing::HasSubstr("swirl needs a constant viscosity")));
}

}  // namespace
}  // namespace eddyline
