// `until: settled` stops a run soon after its means are known, and not before.

#include <gmock/gmock.h>

#include <string>

#include "output/fields/field_reader.hpp"
#include "run/finished_run.hpp"

namespace eddyline {
namespace {

using testing::HasSubstr;

constexpr const char* settling_rod = R"yaml(
parameters: {Re: 100}
domain: {x: [-6, 12], y: [-6, 6], cell_size: 1/12, refine: {x: [-0.7, 2], y: [-0.7, 0.7], growth: 1.15}}
fluid: {viscosity: 1/Re}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
bodies: [{name: rod, circle: {center: [0, 0], radius: 0.5}}]
time: {until: settled}
)yaml";

/// The mean speed obeys du/dt = 1 + sin(2πt) − u, so it swings about 1.
constexpr const char* shaken_box = R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [8, 8]}
fluid: {viscosity: 0.01}
boundaries: {left: periodic, right: periodic, bottom: slip, top: slip}
forcing: {x: 1 + sin(2*pi*t), drag: 1}
probes: {middle: [0.5, 0.5]}
time: {until: settled}
)yaml";

class Settling : public OnEachBackend {
 protected:
  static nlohmann::json summary_of(const FinishedRun& run) {
    return nlohmann::json::parse(read_text(run.folder / layout::summary));
  }
};
ON_EACH_BACKEND(Settling);

TEST_P(Settling, GivesTheDragOfALongRunInAFractionOfItsTime) {
  for (const std::string reynolds : {"Re=30", "Re=100"}) {
    const FinishedRun run(settling_rod, {reynolds}, placement());
    const FinishedRun exact(settling_rod, {reynolds, "time={end: 250}"}, placement());
    EXPECT_THAT(summary_of(run)["status"].get<std::string>(), testing::AnyOf("steady", "settled"));
    EXPECT_LT(run.number("/time"), 70) << reynolds;
    EXPECT_NEAR(run.number("/bodies/rod/cd/mean") / exact.number("/bodies/rod/cd/mean"), 1, 5e-3)
        << reynolds;
  }
}

TEST_P(Settling, WaitsForAWeaklyUnstableWakeToShed) {
  const FinishedRun exact(settling_rod, {"Re=60", "time={end: 500}"}, placement());
  for (const char* change :
       {"time.accelerate=true", "time.accelerate=false", "initial.noise.amplitude=0"}) {
    const FinishedRun run(settling_rod, {"Re=60", change}, placement());
    EXPECT_EQ(summary_of(run)["status"], "settled") << change;
    EXPECT_NEAR(run.number("/bodies/rod/cl/std") / exact.number("/bodies/rod/cl/std"), 1, 0.1)
        << change;
  }
}

TEST_P(Settling, AveragesFieldsOverWholePeriodsOnceItHasSettled) {
  const FinishedRun run(shaken_box, {"output={mean_fields: {}}"}, placement());
  EXPECT_EQ(summary_of(run)["status"], "settled");
  EXPECT_THAT(summary_of(run)["warnings"], testing::IsEmpty());
  EXPECT_LT(run.number("/time"), 30);
  EXPECT_NEAR(run.number("/probes/middle/u/mean"), 1, 5e-3);
  const FieldSet means =
      FieldReader(run.folder / "mean_fields.npz", FieldFormat::npz)
          .read(run.scene.setup.flow.grid, Precision::double_precision, {FieldVariable::u}, {});
  EXPECT_NEAR(means.arrays.at(0).as<double>()[0], 1, 5e-3);
}

TEST_P(Settling, WaitsForALaterChangeOfWhatDrivesTheFlow) {
  for (const char* change : {"forcing.x=1 + (t > 40) + sin(2*pi*t)",
                             "events=[{t: 40, set: {forcing.x: 2 + sin(2*pi*t)}}]"}) {
    const FinishedRun run(shaken_box, {change}, placement());
    EXPECT_EQ(summary_of(run)["status"], "settled") << change;
    EXPECT_NEAR(run.number("/probes/middle/u/mean"), 2, 0.01) << change;
  }
}

TEST_P(Settling, SaysSoIfItReachesTheEndFirst) {
  const FinishedRun run(shaken_box, {"time.end=3"}, placement());
  EXPECT_EQ(summary_of(run)["status"], "finished");
  EXPECT_THAT(summary_of(run)["warnings"].dump(), HasSubstr("had not settled at time.end (3)"));
}

TEST_P(Settling, RefusesAGivenWindow) {
  EXPECT_THAT([&] { FinishedRun(shaken_box, {"statistics.from=1"}, placement()); },
              testing::ThrowsMessage<SetupError>(HasSubstr("finds its own window")));
}

}  // namespace
}  // namespace eddyline
