// A scene's `results`, the usual derived quantities, and their units.

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "run/finished_run.hpp"
#include "run/quantities/step_quantity.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Poiseuille's flow with a mean speed of 1: Δp = 12·ρνL/H² = 4.8, and the wall shear is 6·ρν/H
/// = 1.2.
constexpr const char* walled_duct = R"yaml(
domain: {x: [0, 2], y: [0, 1.2], cells: [20, 48]}
fluid: {viscosity: 0.1, density: 2}
reference: {length: 1, velocity: 1}
boundaries: {left: {type: inflow, u: 6*y*(1 - y)}, right: outflow}
bodies: [{name: top-wall, rectangle: {center: [1, 1.5], size: [4, 1]}}]
probes: {a: [0.5, 0.5], b: [1.5, 0.5]}
time: {until: steady, tolerance: 1e-4}
results:
  gradient: probes.a.p - probes.b.p
  friction: 2*results.gradient/(reference.density*1.0^2)
  stress: bodies.top-wall.shear
)yaml";

/// A plug flow between walls that hold nothing back.
constexpr const char* plug_duct = R"yaml(
domain: {x: [0, 4], y: [0, 1], cells: [80, 32]}
fluid: {viscosity: 0.01}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: {type: wall, u: 1}, top: {type: wall, u: 1}}
initial: {u: 1}
time: {until: steady, tolerance: 1e-4}
)yaml";

class Quantities : public OnEachBackend {
 protected:
  static std::vector<double> course_of(const FinishedRun& run, const std::string& path) {
    const Csv table = run.table("quantities.csv");
    std::vector<double> values;
    for (const auto& row : table.rows) {
      if (row.at(1) == path) values.push_back(std::stod(row.at(2)));
    }
    return values;
  }
};
ON_EACH_BACKEND(Quantities);

TEST_P(Quantities, OfADuctAreThoseOfPoiseuille) {
  const FinishedRun run(walled_duct, {}, placement());
  EXPECT_NEAR(run.number("/results/gradient/mean"), 2.4, 0.01);
  EXPECT_NEAR(run.number("/results/friction/mean"), 2.4, 0.01);
  EXPECT_NEAR(run.number("/results/stress/mean"), 1.2, 0.02);
  EXPECT_NEAR(run.number("/fluid/pumping_power/mean"), 4.8, 0.03);
  EXPECT_EQ(std::ssize(course_of(run, "results.gradient")), run.number("/steps"));
  EXPECT_NEAR(course_of(run, "boundaries.right.flow_rate").back(), -1, 1e-3);
  EXPECT_NEAR(course_of(run, "bodies.top-wall.max_shear").back(), 1.2, 0.03);
  EXPECT_THAT(
      read_text(run.folder / "report.html"),
      AllOf(HasSubstr("gradient"), HasSubstr("Highest wall shear stress"), Not(HasSubstr("(Pa)"))));
}

TEST_P(Quantities, GetTheWindowAndTheIntervalOfOtherSignals) {
  const FinishedRun run(
      plug_duct,
      {"domain.cells=[16, 4]", "boundaries.left.u=1 + 0.5*sin(2*pi*t)", "time={end: 12, cfl: 0.1}",
       "results={squared: boundaries.left.flow_rate^2, late: sqrt(t - 11), drop: "
       "fluid.pressure_drop}"},
      placement());
  EXPECT_NEAR(run.number("/results/squared/mean"), 1.125, 1e-3);
  EXPECT_NEAR(run.number("/results/squared/max"), 2.25, 1e-3);
  EXPECT_LT(run.number("/results/squared/error"), 1e-3);
  // Steps are shorter while the flow is fast, which must bias no mean.
  EXPECT_NEAR(run.number("/results/drop/mean"), run.number("/fluid/pressure_drop/mean"), 1e-3);
  const auto summary = nlohmann::json::parse(read_text(run.folder / layout::summary));
  EXPECT_TRUE(summary["results"]["late"]["mean"].is_null());
  EXPECT_THAT(summary["warnings"].dump(), HasSubstr("results.late is not a finite number"));
}

TEST_P(Quantities, MixingIndexFollowsTheDecayOfACosine) {
  const FinishedRun run(
      plug_duct, {"scalars={dye_in: {diffusivity: 0.02, boundaries: {left: 1 + cos(pi*y)}}}"},
      placement());
  // With diffusion along the duct too, the rate k obeys k + 0.02·k² = 0.02·π².
  const double rate = (std::sqrt(1 + 4 * 0.02 * 0.02 * pi * pi) - 1) / (2 * 0.02);
  EXPECT_NEAR(run.number("/scalars/dye_in/mixing/right/mean"), 1 - std::exp(-4 * rate), 0.005);
  EXPECT_NEAR(run.number("/scalars/dye_in/value/right/mean"), 1, 1e-3);
}

TEST_P(Quantities, HeatInAPlugFlowHasItsExactNusseltNumber) {
  // The slowest mode between walls at one temperature has Nu = π²/2 on their distance.
  const FinishedRun run(
      plug_duct,
      {"fluid={viscosity: 0.01, density: 2 kg/m^3, conductivity: 0.12, heat_capacity: 3}",
       "heat={boundaries: {left: 50 - 30*sin(pi*y), bottom: 50, top: 50}}"},
      placement());
  EXPECT_NEAR(run.number("/heat/top/nusselt/mean"), pi * pi / 2, 0.03);
  EXPECT_NEAR(run.number("/heat/top/temperature/mean"), 50, 1e-3);
  const double rise =
      run.number("/heat/right/temperature/mean") - run.number("/heat/left/temperature/mean");
  EXPECT_NEAR(run.number("/heat/right/power/mean"), -2 * 3 * rise, 0.01 * rise);
  double sum = 0;
  for (const std::string place : {"left", "right", "bottom", "top"})
    sum += run.number("/heat/" + place + "/power/mean");
  EXPECT_NEAR(sum, 0, 0.01 * rise);

  EXPECT_EQ(nlohmann::json::parse(read_text(run.folder / layout::summary))["units"]["power"],
            "W/m");
  EXPECT_THAT(
      read_text(run.folder / "report.html"),
      AllOf(HasSubstr("pressure drop (Pa)"), HasSubstr("temperature (°C)"), HasSubstr("t (s)")));
}

TEST_P(Quantities, HeatConductedAcrossABoxHasANusseltNumberOfOne) {
  const FinishedRun run(R"yaml(
domain: {x: [0, 2 cm], y: [0, 1 cm], cells: [16, 8]}
fluid: {viscosity: 1e-6, density: 1000, conductivity: 0.6, heat_capacity: 4000}
heat: {boundaries: {bottom: 30 degC, top: 20 degC}}
time: {until: settled}
)yaml",
                        {}, placement());
  EXPECT_NEAR(run.number("/heat/bottom/power/mean"), 0.6 * 10 * 2, 0.06);
  EXPECT_NEAR(run.number("/heat/bottom/nusselt/mean"), 1, 5e-3);
  EXPECT_NEAR(run.number("/heat/top/nusselt/mean"), 1, 5e-3);
}

TEST(ResultPaths, AreRefusedWithAdviceIfTheRunHasNoSuchQuantity) {
  const auto refusal = [](const std::string& text) -> std::string {
    try {
      check_results(parse_scene(walled_duct, "test.yaml", {"results.gradient=" + text}).setup);
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  };
  EXPECT_THAT(refusal("boundaries.left.presure"),
              HasSubstr("did you mean 'boundaries.left.pressure'"));
  EXPECT_THAT(refusal("bodies.top-wall.cd.mean"), HasSubstr("write 'bodies.top-wall.cd'"));
  EXPECT_THAT(refusal("probes.a.speed"), HasSubstr("'probes.a' has p, u, v or vorticity"));
  EXPECT_THAT(refusal("results.stress"), HasSubstr("only those before it"));
  EXPECT_THAT(refusal("probes.a.u +"), HasSubstr("'probes.a.u +': a value is missing"));
  EXPECT_THAT(refusal("probes.a.u*x"), HasSubstr("cannot depend on x"));
  EXPECT_EQ(refusal("bodies.top-wall.cd-probes.a.u*1.5e-3"), "");
}

}  // namespace
}  // namespace eddyline
