// What a run with the turbulence model writes, and what it warns of.

#include <gmock/gmock.h>

#include <filesystem>

#include "run/check/disk_budget.hpp"
#include "run/check/forecast.hpp"
#include "run/check/result_warnings.hpp"
#include "run/finished_run.hpp"
#include "support/trial.hpp"

namespace eddyline {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* water_duct = R"yaml(
domain: {x: [0, 0.2], y: [0, 0.1], cells: [32, 32]}
fluid: water
turbulence: spalart-allmaras
boundaries: {left: {type: inflow, u: 1}, right: outflow}
probes: {middle: [0.1, 0.05]}
lines: {across: {from: [0.1, 0], to: [0.1, 0.1], points: 5}}
time: {end: 0.05}
)yaml";

constexpr const char* polar_wing = R"yaml(
fluid: {reynolds: 6e6}
stream: {speed: 1, angle: 10}
bodies: [{name: wing, airfoil: {naca: 0012}}]
)yaml";

std::vector<std::string> doubts_of(const char* yaml, const Overrides& overrides,
                                   const Findings* found = nullptr) {
  std::vector<std::string> texts;
  for (const ResultWarning& warning : result_warnings(setup_of(yaml, overrides), found))
    texts.push_back(warning.text);
  return texts;
}

TEST(TurbulentOutputs, HaveTheEddyViscosityAtProbesAndLinesButNotAsACarriedScalar) {
  const FinishedRun run(water_duct, {}, {.threads = 1});
  EXPECT_GT(run.number("/probes/middle/eddy_viscosity/last"), 0);
  EXPECT_THAT(read_text(run.folder / "lines/across.csv"), HasSubstr("vorticity,eddy_viscosity\n"));
  EXPECT_THAT(read_text(run.folder / layout::reports.front()), HasSubstr("eddy_viscosity (m²/s)"));
  EXPECT_THAT(nlohmann::json::parse(read_text(run.folder / layout::summary))["scalars"], IsEmpty());
  EXPECT_FALSE(std::filesystem::exists(run.folder / layout::scalars));
  EXPECT_THAT(read_text(run.folder / layout::quantities), Not(HasSubstr("eddy_viscosity")));
}

TEST(TurbulentOutputs, KeepACarriedScalarApartFromTheEddyViscosity) {
  const FinishedRun run(water_duct, {"scalars.salt={initial: 3}"}, {.threads = 1});
  EXPECT_NEAR(run.number("/probes/middle/salt/last"), 3, 1e-5);
  for (const std::string_view table : {layout::scalars, layout::rates}) {
    EXPECT_THAT(read_text(run.folder / table),
                AllOf(HasSubstr("salt"), Not(HasSubstr("eddy_viscosity"))));
  }
}

TEST(TurbulenceWarnings, AreNoneInTheValidatedRangeWhereALaminarRunNamesTheModel) {
  for (const char* yaml : {water_duct, polar_wing}) {
    EXPECT_THAT(doubts_of(yaml, {}), IsEmpty());
    EXPECT_THAT(doubts_of(yaml, {"turbulence=none"}),
                Contains(HasSubstr("'turbulence: spalart-allmaras'")));
  }
}

TEST(TurbulenceWarnings, TellOfAYPlusOutsideTheRange) {
  EXPECT_THAT(doubts_of(water_duct, {"boundaries.left.u=50"}),
              ElementsAre(HasSubstr("too coarse for the wall law at 'bottom'")));
  EXPECT_THAT(doubts_of(water_duct, {"domain.cells=[32, 640]"}),
              ElementsAre(HasSubstr("y⁺ is only about")));
}

TEST(TurbulenceWarnings, GoByTheYPlusThatARunHasFoundOnABody) {
  const auto after = [](double y_plus) {
    const Findings found{
        .fluid = {.max_speed = {.max = 1.5}},
        .derived = {{{{"bodies", "wing", "y_plus"}, "wing"}, Statistics{.mean = y_plus}}}};
    return doubts_of(polar_wing, {}, &found);
  };
  EXPECT_THAT(after(700), IsEmpty());
  EXPECT_THAT(after(4000), ElementsAre(HasSubstr("y⁺ is about 4,000")));
  EXPECT_THAT(after(300), ElementsAre(HasSubstr("boundary layer of 'wing'")));
}

TEST(TurbulenceWarnings, TellOfTooFewCellsInALayerOrAcrossADuct) {
  EXPECT_THAT(doubts_of(polar_wing, {"domain.cell_size=1/200"}),
              ElementsAre(HasSubstr("boundary layer of 'wing'")));
  EXPECT_THAT(doubts_of(water_duct, {"domain.cells=[32, 12]"}),
              ElementsAre(HasSubstr("only 12 cells across")));
  EXPECT_THAT(doubts_of(water_duct, {"domain.cells=[32, 12]", "domain.axisymmetric=true"}),
              IsEmpty());
}

TEST(TurbulenceWarnings, TellOfAFlowThatIsLaminarOrInTransition) {
  EXPECT_THAT(doubts_of(water_duct, {"boundaries.left.u=0.01", "time.end=10"}),
              ElementsAre(HasSubstr("Set 'turbulence: none'")));
  EXPECT_THAT(doubts_of(polar_wing, {"fluid.reynolds=2e5"}),
              ElementsAre(HasSubstr("Transition is not modelled")));
  EXPECT_THAT(doubts_of(polar_wing,
                        {"fluid.reynolds=2e5", "bodies=[{circle: {center: [0, 0], radius: 1}}]"}),
              IsEmpty());
}

TEST(TurbulenceWarnings, TellOfTooFewCellsForTransition) {
  const auto doubts_at = [](const char* resolution) {
    return doubts_of(polar_wing, {"fluid.reynolds=2e5", "turbulence=transitional", resolution});
  };
  EXPECT_THAT(doubts_at("stream.resolution=normal"), IsEmpty());
  EXPECT_THAT(doubts_at("stream.resolution=draft"), ElementsAre(HasSubstr("for transition")));
}

TEST(TurbulentForecast, CountsLocalStepsWhereTheFlowShouldBeSteady) {
  const auto wing = setup_of(polar_wing, {});
  // From 50 to 100 for each of the 500 cells along it.
  EXPECT_THAT(forecast_local_steps(wing).value(), AllOf(testing::Gt(25e3), testing::Lt(50e3)));
  EXPECT_LT(disk_needed(wing, guess_step(wing)).total(), 100e6);
  for (const char* unsteady : {"time.end=5", "stream.angle=80", "turbulence=none"})
    EXPECT_EQ(forecast_local_steps(setup_of(polar_wing, {unsteady})), std::nullopt);
}

}  // namespace
}  // namespace eddyline
