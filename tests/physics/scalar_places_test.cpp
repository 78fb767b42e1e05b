// A scalar on walls and boundaries, in plane flow and about an axis.

#include <numbers>

#include "support/scalar_trial.hpp"

namespace eddyline {
namespace {

class ScalarPlaces : public Physics {
 protected:
  static constexpr double pi = std::numbers::pi;
};
ON_EACH_BACKEND(ScalarPlaces);

TEST_P(ScalarPlaces, PassWhatTheirTransferCoefficientsLet) {
  for (const char* stepping : {"explicit", "implicit"}) {
    const Trial trial = run(R"yaml(
domain: {x: [0, 0.25], y: [0, 2], cell_size: 1/16, axisymmetric: true}
fluid: {viscosity: 1}
bodies: [{name: rod, rectangle: {center: [0, 0], size: [2, 1.05]}}]
scalars:
  c:
    diffusivity: 0.5
    boundaries: {top: {transfer: 0.25, ambient: -3}}
    bodies: {rod: {transfer: 2, ambient: -1}}
time: {end: 60}
)yaml",
                            {fmt::format("solver.diffusion={}", stepping)});
    const double inner = 2 * pi * 0.525 * 0.25;
    const double outer = 2 * pi * 2 * 0.25;
    const double heat =
        2 / (1 / (2 * inner) + std::log(2 / 0.525) / (2 * pi * 0.25 * 0.5) + 1 / (0.25 * outer));
    EXPECT_NEAR(rate_at(trial, "rod") / heat, 1, 2e-3);
    EXPECT_NEAR(rate_at(trial, "top") / heat, -1, 2e-3);
    EXPECT_NEAR(scalar_at(trial, "rod").area, inner, 1e-5);
    EXPECT_NEAR(scalar_at(trial, "top").area, outer, 1e-5);
    EXPECT_NEAR(scalar_at(trial, "rod").mean, -1 - heat / (2 * inner), 2e-3);
    EXPECT_NEAR(scalar_at(trial, "top").highest, -3 + heat / (0.25 * outer), 2e-3);
  }
}

TEST_P(ScalarPlaces, WeighAnOutletByItsFlow) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [8, 32]}
fluid: {viscosity: 0.01}
boundaries: {left: {type: inflow, u: 2*y}, right: outflow, top: {type: wall, u: 2}}
initial: {u: 2*y}
scalars: {c: {initial: y, boundaries: {left: y}}}
time: {end: 0.2}
)yaml");
  for (const char* side : {"left", "right"}) {
    EXPECT_NEAR(scalar_at(trial, side).area, 1, 1e-6);
    EXPECT_NEAR(scalar_at(trial, side).mean, 2.0 / 3, 1e-3);
    EXPECT_NEAR(scalar_at(trial, side).deviation, std::sqrt(1.0 / 18), 1e-3);
    EXPECT_NEAR(scalar_at(trial, side).highest, 63.0 / 64, 1e-3);
  }
}

TEST_P(ScalarPlaces, GiveTheGraetzLimitsInAPipe) {
  for (const bool is_fixed : {true, false}) {
    const Trial trial = run(
        bundled("heated-pipe", {is_fixed ? "scalars.temperature.boundaries.top=1"
                                         : "scalars.temperature.boundaries.top={flux: 0.001}"}));
    // The bulk value at each end of the gauge follows from the heat that has entered before.
    const double flow = trial.last().boundaries[0].flow_rate;
    const double heat = rate_at(trial, "gauge");
    const ScalarAtPlace wall = scalar_at(trial, "gauge");
    const double before = wall.mean - (rate_at(trial, "left") + rate_at(trial, "entry")) / flow;
    const double difference = is_fixed ? heat / flow / std::log(before / (before - heat / flow))
                                       : before - heat / flow / 2;
    const double nusselt = heat / (wall.area * 0.001 * difference);
    EXPECT_NEAR(noted(is_fixed ? "value" : "flux", nusselt / (is_fixed ? 3.65679 : 48.0 / 11) - 1),
                0, 0.005);
  }
}

}  // namespace
}  // namespace eddyline
