// Porous zones and fans.

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "support/trial.hpp"

namespace eddyline {
namespace {

class PorousZones : public Physics {
 protected:
  static constexpr std::array steppings{"solver.viscosity=explicit", "solver.viscosity=implicit"};

  static constexpr const char* channel = R"yaml(
parameters: {N: 32, s: 3}
domain: {x: [0, 1], y: [0, 1], cells: [4, N]}
fluid: {viscosity: 1}
boundaries: {left: periodic, right: periodic, bottom: slip}
forcing: {x: 1}
zones: [{name: bed, rectangle: {center: [0.5, 0.5], size: [1, 1]}, permeability: 1/s^2}]
time: {end: 1.2}
)yaml";

  static constexpr const char* duct = R"yaml(
parameters: {d: 0.3, at: 1}
domain: {x: [0, 2], y: [0, 1], cells: [30, 16]}
fluid: {viscosity: 1e-3, density: 2}
boundaries: {left: {type: inflow, u: 1.5}, right: outflow, bottom: slip, top: slip}
zones: [{name: mat, rectangle: {center: [at, 0.5], size: [d, 1]}, permeability: 1e-7, inertial_loss: 4000}]
time: {end: 0.5}
)yaml";

  static double flow_rate(const Trial& trial) { return trial.last().boundaries[0].flow_rate; }
};
ON_EACH_BACKEND(PorousZones);

TEST_P(PorousZones, AFilledChannelHasBrinkmansFlow) {
  for (const char* stepping : steppings) {
    for (const double s : {3.0, 10.0}) {
      const Trial trial = run(channel, {stepping, fmt::format("s={}", s)});
      EXPECT_NEAR(flow_rate(trial) * s * s / (1 - std::tanh(s) / s), 1, 2e-3) << s << stepping;
    }
  }
}

TEST_P(PorousZones, AChannelSlipsOverADeepBedWhereverItsSurfaceLiesInACell) {
  const double slip = 0.6 / 11;
  for (const double low : {-1.0, -1.007, -1.013}) {
    const Trial trial =
        run(channel,
            {"s=10", "N=96", "time.end=3", fmt::format("domain.y=[{}, 1]", low),
             "zones.bed.rectangle={center: [0, -1], size: [4, 2]}", "probes.middle=[0.5, 0.5]"});
    EXPECT_NEAR(trial.last().probes[0].u / (0.125 + slip / 2), 1, 2e-3) << low;
  }
}

TEST_P(PorousZones, AStiffMatHasItsExactLossEvenIfItIsThinnerThanACell) {
  for (const char* stepping : steppings) {
    for (const auto& [thickness, place] : {std::pair{0.3, 1.0}, {0.217, 0.93}, {0.004, 1.021}}) {
      const Trial trial =
          run(duct, {stepping, fmt::format("d={}", thickness), fmt::format("at={}", place)});
      const double exact = 2 * thickness * (1e4 * 1.5 + 4000 * 1.5 * 1.5);
      EXPECT_NEAR(trial.last().boundaries[0].pressure / exact, 1, 1e-3) << thickness << stepping;
    }
  }
}

TEST_P(PorousZones, AFanDrivesTheFlowThatAScreenLetsThrough) {
  constexpr const char* zones =
      "zones=[{name: screen, rectangle: {center: [1.4, 0.5], size: [0.1, 2]}, inertial_loss: 500}, "
      "{name: fan, rectangle: {center: [0.41, 0.5], size: [0.25, 2]}, force: [900, 0]}]";
  for (const char* stepping : steppings) {
    const Trial trial = run(duct, {stepping, "boundaries.left=periodic",
                                   "boundaries.right=periodic", "time.end=3", zones});
    EXPECT_NEAR(flow_rate(trial), 1.5, 1e-3) << stepping;
  }
}

/// What the forcing gives the fluid, the zone takes in proportion to the mean velocity.
TEST_P(PorousZones, ABodyInAZoneIsNotChargedWithTheZonesDrag) {
  for (const char* stepping : steppings) {
    const Trial trial =
        run(channel,
            {stepping, "s=8", "domain.cells=[32, 32]", "boundaries.top=slip", "time.end=0.25",
             "solver.precision=double", "bodies=[{circle: {center: [0.5, 0.5], radius: 0.2}}]"});
    const double fluid = 1 - std::numbers::pi * 0.04;
    const double drag = 64 * trial.last().mean_velocity.x * fluid;
    EXPECT_NEAR((trial.last().bodies[0].force.x + drag) / fluid, 1, 2e-3) << stepping;
  }
}

TEST_P(PorousZones, AZoneStaysAtRestWhileABodyPassesThroughIt) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 3], y: [0, 1], cell_size: 1/24}
fluid: {viscosity: 0.01}
zones: [{name: bed, rectangle: {center: [1.5, 0], size: [4, 0.7]}, permeability: 1e-6}]
bodies: [{circle: {center: [1, 0.55], radius: 0.15}, motion: {x: t}}]
probes: {in_bed: [1.5, 0.29]}
time: {end: 0.5}
)yaml");
  // What seeps is far slower than the body.
  EXPECT_NEAR(trial.largest([](const StepReport& now) { return std::abs(now.probes[0].u); }), 0,
              0.02);
}

}  // namespace
}  // namespace eddyline
