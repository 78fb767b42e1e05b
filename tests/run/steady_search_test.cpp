// The short cut to a steady state finds what the march does.

#include "simulation/steady/steady_search.hpp"

#include <gmock/gmock.h>

#include "run/finished_run.hpp"

namespace eddyline {
namespace {

constexpr const char* cavity = R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [64, 64]}
fluid: {reynolds: 400}
boundaries: {top: {type: wall, u: 1}}
time: {end: 200, until: steady, tolerance: 1e-4}
probes: {low: [0.4, 0.2], high: [0.8, 0.7]}
)yaml";

constexpr const char* steady_cylinder = R"yaml(
parameters: {Re: 60, aside: 0}
domain: {x: [-8, 16], y: [-6, 6 + aside], cell_size: 1/12, refine: {x: [-1, 3], y: [-1, 1], growth: 1.12}}
fluid: {viscosity: 1/Re}
reference: {velocity: 1}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
bodies: [{name: rod, circle: {center: [0, 0], radius: 0.5}}]
time: {end: 250, until: steady, tolerance: 1e-3}
)yaml";

class SteadySearch : public OnEachBackend {
 protected:
  static std::string status_of(const FinishedRun& run) {
    return nlohmann::json::parse(read_text(run.folder / layout::summary))["status"];
  }
};
ON_EACH_BACKEND(SteadySearch);

TEST_P(SteadySearch, FindsTheStateOfALongMarchInFarFewerSteps) {
  const FinishedRun quick(cavity, {}, placement());
  const FinishedRun plain(cavity, {"time.accelerate=false"}, placement());
  const FinishedRun exact(cavity, {"time={end: 100}"}, placement());
  EXPECT_EQ(status_of(quick), "steady");
  EXPECT_EQ(plain.number("/search_steps"), 0);
  EXPECT_LT(quick.number("/steps") + quick.number("/search_steps"), plain.number("/steps") / 2.5);
  for (const char* path :
       {"/probes/low/u/last", "/probes/low/v/last", "/probes/high/u/last", "/probes/high/p/last"})
    EXPECT_NEAR(quick.number(path), exact.number(path), 1e-4) << path;
}

TEST_P(SteadySearch, KeepsWhatAClosedBoxHolds) {
  const FinishedRun run(cavity, {"scalars={salt: {initial: 'x < 0.3', diffusivity: 0.01}}"},
                        placement());
  EXPECT_EQ(status_of(run), "steady");
  EXPECT_GT(run.number("/search_steps"), 0);
  // The centres of 19 columns lie in the salt.
  EXPECT_NEAR(run.number("/probes/low/salt/last"), 19.0 / 64, 1e-4);
}

TEST_P(SteadySearch, DoesNotCallAnUnstableWakeSteady) {
  for (const std::vector<std::string>& change :
       {std::vector<std::string>{"aside=0"}, {"aside=1"}, {"initial.noise.amplitude=0"}}) {
    const FinishedRun run(steady_cylinder, change, placement());
    EXPECT_EQ(status_of(run), "finished") << change[0];
    EXPECT_GT(run.number("/bodies/rod/cl/max"), 0.03) << change[0];
  }
}

TEST(SteadySearchChoice, IsNotForASceneThatRecordsTheWayOrDependsOnIt) {
  EXPECT_TRUE(
      searches_for_steady_state(parse_scene(cavity, "test.yaml", {"output={frames: {}}"}).setup));
  for (const char* change :
       {"output={frames: {every: 1}}", "output={tables: {every: 1}}", "output={fields: {every: 1}}",
        "dye=[{circle: {center: [0.5, 0.5], radius: 0.1}, color: red}]",
        "events=[{t: 5, stop: true}]", "forcing={x: exp(-t)}", "fluid.reynolds=1"})
    EXPECT_FALSE(searches_for_steady_state(parse_scene(cavity, "test.yaml", {change}).setup))
        << change;
}

}  // namespace
}  // namespace eddyline
