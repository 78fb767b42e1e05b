// Runs of a scripted flow, so that every way to end is reached and every number is known.

#include "run/run.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <numbers>

#include "output/layout.hpp"
#include "output/readers.hpp"
#include "output/results_folder.hpp"
#include "run/scripted_simulation.hpp"

namespace eddyline {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view scene_text = R"(
domain: {x: [0, 4], y: [0, 2], cells: [16, 8]}
fluid: {viscosity: 0.01, density: 4}
reference: {length: 0.5, velocity: 2}   # so that a coefficient is a quarter of its force
bodies: [{name: rod, circle: {center: [1, 1], radius: 0.5}}]
time: {end: 10}
probes: {first: [2, 1], second: [3, 1]}
lines:
  a: {from: [2, 0], to: [2, 2], points: 2}
  b: {from: [3, 0], to: [3, 2], points: 3}
output: {fields: {}}
)";

class RunTest : public testing::Test, public RunObserver {
 public:
  void stepped(const StepReport& report) override { now = report.time; }
  void warned(const std::string& warning) override { warnings.push_back(warning); }
  bool wants_stop() const override { return now >= stop_time; }

 protected:
  void run(const std::vector<std::string>& overrides, ScriptedSimulation::Script script) {
    const Scene scene = parse_scene(scene_text, "rod.yaml", overrides);
    const auto claimed =
        ResultsFolder::claim(folder.path(), true, layout::outputs_of(scene.setup), {});
    ScriptedSimulation simulation(scene.setup, 0.002, std::move(script));
    eddyline::Run(scene, simulation, {}).execute(folder.path(), *this);
    line_samplings = simulation.line_samplings();
    wall_samplings = simulation.wall_samplings();
  }

  nlohmann::json summary(const std::string& pointer) const {
    const auto json = nlohmann::json::parse(read_text(folder / "summary.json"));
    return json.at(nlohmann::json::json_pointer(pointer));
  }

  double time_of_fields(int number) const {
    return read_npz(folder / layout::fields().at(number)).at("t").values.at(0);
  }

  ScratchFolder folder;
  double now = 0;
  double stop_time = 1e9;
  std::vector<std::string> warnings;
  int line_samplings = 0;
  int wall_samplings = 0;
};

void shed(StepReport& report) {
  const double middle = report.time - report.dt / 2;
  report.bodies[0] = {{12, 2 * std::sin(2 * std::numbers::pi * 0.8 * middle)}, 1};
}

TEST_F(RunTest, WithATurbulenceModelSplitsTheDragAlongTheStreamAndGivesYPlus) {
  run({"turbulence=spalart-allmaras", "reference.angle=60", "probes=null", "lines=null",
       "output=null"},
      [](StepReport& report) { report.bodies[0] = {{12, 0}}; });
  const double friction = std::numbers::pi / 2 / 4;  // the perimeter, along the stream
  constexpr double polygon = 0.02;                   // of points a cell apart, for the circle
  const double cd_friction = summary("/bodies/rod/cd_friction/mean");
  EXPECT_NEAR(cd_friction, friction, polygon * friction);
  EXPECT_NEAR(summary("/bodies/rod/cd_pressure/mean"), 12.0 / 2 / 4 - cd_friction, 1e-9);
  EXPECT_NEAR(summary("/bodies/rod/y_plus/mean"), 40, 1e-9);
  EXPECT_THAT(read_csv(folder / layout::surface("rod")).numbers("y_plus"),
              Each(DoubleNear(40, 1e-6)));
  EXPECT_THAT(read_text(folder / layout::reports.front()), HasSubstr("Cd of friction"));
}

TEST_F(RunTest, SumsUpTheSecondHalf) {
  run({}, shed);
  EXPECT_EQ(summary("/status"), "finished");
  EXPECT_EQ(summary("/steps"), 5000);
  EXPECT_EQ(summary("/window").dump(), "[5.0,10.0]");
  EXPECT_EQ(summary("/reynolds"), 100);
  EXPECT_EQ(summary("/bodies/rod/cd/mean"), 3);
  EXPECT_EQ(summary("/bodies/rod/cm/mean"), 0.5);
  EXPECT_EQ(summary("/bodies/rod/power/max"), 0);
  // Four whole periods of evenly spaced samples leave only rounding.
  EXPECT_NEAR(summary("/bodies/rod/cl/std"), 0.5 / std::numbers::sqrt2, 1e-9);
  EXPECT_NEAR(summary("/bodies/rod/strouhal"), 0.2, 1e-9);
  EXPECT_NEAR(summary("/probes/second/u/mean"), 7.5, 1e-9);
  EXPECT_EQ(summary("/probes/second/v/mean"), 1);
  EXPECT_EQ(time_of_fields(0), 10);
}

TEST_F(RunTest, AveragesEachLineOverTheSameWindowFromFewerSamples) {
  run({"statistics.from=6.001"}, shed);
  const Csv last = read_csv(folder / "lines/b.csv");
  EXPECT_THAT(last.numbers("y"), ElementsAre(0, 1, 2));
  EXPECT_THAT(last.numbers("u"), Each(10));
  EXPECT_THAT(last.numbers("v"), ElementsAre(2, 3, 4));
  const Csv mean = read_csv(folder / "lines/mean/b.csv");
  EXPECT_THAT(mean.numbers("u"), Each(DoubleNear(8.0005, 1e-9)));
  EXPECT_THAT(mean.numbers("v"), ElementsAre(2, 3, 4));
  EXPECT_EQ(summary("/steps"), 5000) << "the window's start must not shorten a step";
  EXPECT_LT(line_samplings, 1250);
}

TEST_F(RunTest, AveragesEachSurfaceOverTheSameWindowFromFewSamples) {
  run({"statistics.from=6.001", "reference.pressure=1"}, shed);
  const Csv rod = read_csv(folder / "surfaces/rod.csv");
  EXPECT_THAT(rod.numbers("p"), Each(DoubleNear(8.0005, 1e-9)));
  EXPECT_THAT(rod.numbers("cp"), Each(DoubleNear(7.0005 / 8, 1e-9)));
  ASSERT_GT(rod.rows.size(), 8);
  for (std::size_t n = 0; const double s : rod.numbers("s")) {
    EXPECT_NEAR(rod.numbers("cf")[n++], -std::sin(s / 0.5) / 8, 1e-3);
  }
  EXPECT_LT(wall_samplings, 150) << "of 5000 steps";
}

/// So many changes of the viscosity from t = 6.501 on.
std::string changes(int count, double apart) {
  std::string list = "events=[";
  for (int n = 0; n < count; ++n)
    list += fmt::format("{{t: {}, set: {{fluid.viscosity: {}}}}},", 6.501 + n * apart, n + 1);
  return list + "]";
}

TEST_F(RunTest, SamplesSurfacesOnBothSidesOfALoneChangeButNotOfEachInASeries) {
  run({"statistics.from=6.001"}, shed);
  const int unchanged = wall_samplings;
  // Each pair of samples also puts off the next regular one.
  run({"statistics.from=6.001", changes(20, 0.1)}, shed);
  EXPECT_GT(wall_samplings, unchanged + 20);
  run({"statistics.from=6.001", changes(500, 0.002)}, shed);
  EXPECT_LE(wall_samplings, unchanged + 2) << "only the first is lone";
  EXPECT_THAT(read_csv(folder / "surfaces/rod.csv").numbers("p"), Each(DoubleNear(8.0005, 1e-9)));
}

TEST_F(RunTest, FindsNoStrouhalNumberInTheSolversNoise) {
  run({},
      [](StepReport& report) { report.bodies[0].force = {12, 1e-5 * std::sin(20 * report.time)}; });
  EXPECT_TRUE(summary("/bodies/rod/strouhal").is_null());
}

TEST_F(RunTest, EndsWithTheLastValuesOnceSteady) {
  run({"time.until=steady", "output.fields.every=2"}, [](StepReport& report) {
    shed(report);
    report.steady = report.step == 1500;
  });
  EXPECT_EQ(summary("/status"), "steady");
  EXPECT_EQ(summary("/window/0"), now);
  EXPECT_EQ(summary("/bodies/rod/cl/mean"), summary("/bodies/rod/cl/last"));
  EXPECT_TRUE(summary("/bodies/rod/strouhal").is_null());
  EXPECT_THAT(read_csv(folder / "lines/mean/a.csv").numbers("u"), Each(now));
  EXPECT_EQ(time_of_fields(2), now);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("too coarse")));
}

TEST_F(RunTest, WarnsOnceOfEachDoubt) {
  run({"time.until=steady", "time.accelerate=false"},
      [](StepReport& report) { report.converged = report.step < 7; });
  EXPECT_THAT(warnings,
              testing::UnorderedElementsAre(HasSubstr("in step 7"), HasSubstr("too coarse"),
                                            HasSubstr("not yet steady")));
  EXPECT_EQ(summary("/warnings"), warnings);
  EXPECT_EQ(summary("/status"), "finished");
}

TEST_F(RunTest, KeepsItsResultsWhenInterrupted) {
  stop_time = 4;
  run({}, shed);
  EXPECT_EQ(summary("/status"), "interrupted");
  EXPECT_EQ(summary("/time"), now);
  const double begin = summary("/window/0");
  EXPECT_NEAR(begin, 1.9, 0.1);
  EXPECT_THAT(read_csv(folder / "lines/mean/a.csv").numbers("u"),
              Each(DoubleNear((begin + now) / 2, 1e-9)));
  EXPECT_EQ(read_csv(folder / "forces.csv").numbers("t").back(), now);
  EXPECT_EQ(time_of_fields(0), now);
}

TEST_F(RunTest, HasNoLoadsIfInterruptedBeforeItsFirstStep) {
  stop_time = 0;
  run({}, shed);
  EXPECT_EQ(summary("/steps"), 0);
  EXPECT_TRUE(summary("/bodies/rod/fx/mean").is_null());
}

TEST_F(RunTest, KeepsTheStepsBeforeADivergence) {
  const auto blow_up = [](StepReport& report) {
    if (report.step == 1200) throw Diverged("blown up");
  };
  EXPECT_THROW(run({"output.fields.every=1"}, blow_up), Diverged);
  EXPECT_EQ(summary("/status"), "diverged");
  EXPECT_EQ(summary("/message"), "blown up");
  EXPECT_EQ(summary("/steps"), 1199);
  EXPECT_EQ(read_csv(folder / "forces.csv").rows.size(), 1199);
  EXPECT_EQ(time_of_fields(2), 2);
}

TEST_F(RunTest, SaysWhereInTheSceneALateFaultLies) {
  const auto fail = [](StepReport&) { throw SetupError("time", "no good"); };
  EXPECT_THROW(run({}, fail), SetupError);
  EXPECT_EQ(summary("/status"), "failed");
  EXPECT_THAT(summary("/message").get<std::string>(), HasSubstr("rod.yaml:6:"));
}

TEST_F(RunTest, FailsIfEvenItsLastFileCannotBeWritten) {
  const auto remove_folder = [&](StepReport&) { std::filesystem::remove(folder / "fields"); };
  EXPECT_THAT([&] { run({"time.end=0.01"}, remove_folder); },
              testing::ThrowsMessage<ResourceError>(HasSubstr("000000.npz")));
  EXPECT_EQ(summary("/status"), "failed");
}

}  // namespace
}  // namespace eddyline
