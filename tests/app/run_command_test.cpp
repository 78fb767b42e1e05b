// `eddyline run` from end to end, on tiny scenes.

#include <gmock/gmock.h>

#include <chrono>
#include <csignal>
#include <nlohmann/json.hpp>
#include <numbers>
#include <thread>

#include "app/program.hpp"
#include "output/file_size_limit.hpp"
#include "output/layout.hpp"
#include "storage/checkpoint_file.hpp"
#include "support/backends.hpp"
#include "support/same_results.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;
using testing::Each;
using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;

class RunCommand : public ProgramTest {
 protected:
  /// Runs the channel into the folder `results`, and expects success.
  Outcome run_well(const Arguments& overrides) const {
    Arguments arguments = run_channel({"-o", "results"});
    for (const std::string& change : overrides)
      arguments.insert(arguments.end(), {"--set", change});
    Outcome outcome = eddyline(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome;
  }

  nlohmann::json summary(const std::string& pointer) const {
    const auto json = nlohmann::json::parse(read_text(results / "summary.json"));
    return json.at(nlohmann::json::json_pointer(pointer));
  }

  void expect_same_results(const fs::path& other) const {
    EXPECT_EQ(files_below(results), files_below(other));
    EXPECT_TRUE(same_results(results, other));
    EXPECT_EQ(read_text(results / "scene.yaml"), read_text(other / "scene.yaml"));
  }

  fs::path results = folder / "results";
};

const Arguments every_output{
    "lines={across: {from: [2, 0], to: [2, 2], points: 9}}",
    "output={fields: {every: 0.5}, frames: [{name: spin, every: 1, width: 90}, "
    "{name: last, field: speed, width: 60}]}"};

TEST_F(RunCommand, WritesEveryFileAndTheyAgree) {
  const Outcome outcome = run_well(every_output);
  EXPECT_THAT(
      files_below(results),
      UnorderedElementsAre(".eddyline", "scene.yaml", "summary.json", "report.html", "forces.csv",
                           "probes.csv", "history.csv", "quantities.csv", "lines/across.csv",
                           "lines/mean/across.csv", "surfaces/rod.csv", "fields/000000.npz",
                           "fields/000001.npz", "fields/000002.npz", "frames/spin/000000.png",
                           "frames/spin/000001.png", "frames/last/000000.png",
                           checkpoint_name(summary("/steps")).string()));
  EXPECT_EQ(summary("/status"), "finished");
  EXPECT_EQ(summary("/backend"), "cpu");
  EXPECT_EQ(summary("/time"), 1);
  EXPECT_LT(summary("/stepping_seconds"), summary("/wall_seconds"));
  EXPECT_NEAR(summary("/reynolds"), 30, 1e-9);
  // An outline through points 3.6 cells from the centre misses a few percent of the circle.
  EXPECT_NEAR(summary("/bodies/rod/area"), std::numbers::pi * 0.09, 0.01);
  EXPECT_NEAR(summary("/boundaries/left/flow_rate/mean"), 2, 1e-5);
  EXPECT_NEAR(summary("/boundaries/right/flow_rate/mean"), -2, 1e-3);

  const Csv forces = read_csv(results / "forces.csv");
  EXPECT_EQ(summary("/steps"), forces.rows.size());
  EXPECT_EQ(summary("/steps"), read_csv(results / "history.csv").rows.size() - 1);
  EXPECT_EQ(summary("/bodies/rod/cd/last"), forces.numbers("cd").back());
  EXPECT_GT(forces.numbers("cd").back(), 0);
  EXPECT_EQ(summary("/probes/wake/u/last"), read_csv(results / "probes.csv").numbers("u").back());
  EXPECT_NEAR(summary("/probes/wake/u/last"),
              read_csv(results / "lines/across.csv").numbers("u").at(4), 1e-6);
  EXPECT_NEAR(summary("/probes/wake/u/mean"),
              read_csv(results / "lines/mean/across.csv").numbers("u").at(4), 1e-4);

  EXPECT_THAT(outcome.out, HasSubstr("rod   Cd"));
  EXPECT_THAT(outcome.err, HasSubstr("length 0.6, velocity 1"));
  EXPECT_THAT(outcome.out + outcome.err, Not(testing::ContainsRegex("[\r\x1b]")));
}

TEST_F(RunCommand, RepeatsBitForBitFromTheSceneThatItWrote) {
  Arguments overrides = every_output;
  overrides.insert(overrides.end(), {"U=4/3", "solver.precision=double"});
  run_well(overrides);
  ASSERT_EQ(eddyline({"run", "results/scene.yaml", "--backend", "cpu", "-o", "again"}).status, 0);
  expect_same_results(folder / "again");
}

TEST_F(RunCommand, WritesTheSameFilesOnAGpuWithAndWithoutGraphs) {
  SKIP_WITHOUT_GPU();
  Arguments arguments{"run",   "channel.yaml",  "--backend", "cuda",
                      "--set", every_output[0], "--set",     every_output[1]};
  ASSERT_EQ(eddyline(arguments).status, 0);
  arguments.insert(arguments.end(), {"--no-graph", "-o", "results"});
  ASSERT_EQ(eddyline(arguments).status, 0);
  EXPECT_EQ(summary("/backend"), "cuda");
  expect_same_results(folder / "out/channel");
}

TEST_F(RunCommand, LandsOnAThousandAndOneTimesWithNoTinyStepAndNoSpike) {
  run_well({"time.end=10", "fluid.viscosity=0.25",
            "output={frames: {every: 0.01, width: 18}, fields: {every: 0.03, from: 0.07}}"});
  EXPECT_EQ(files_below(results / "frames").size(), 1001);
  EXPECT_TRUE(fs::exists(results / "frames/001000.png"));
  EXPECT_EQ(read_npz(results / "fields/000331.npz").at("t").values.at(0), 10);

  const Csv history = read_csv(results / "history.csv");
  const std::vector<std::string> times = history.texts("t");
  for (const char* time : {"0.03", "0.07", "0.57", "9.95", "10"}) {
    EXPECT_THAT(times, testing::Contains(time));
  }
  const std::vector<double> steps = history.numbers("dt");
  EXPECT_GT(*std::min_element(steps.begin() + 1, steps.end()), 0.4 * std::ranges::max(steps));

  // At Re 2.4 the flow has long settled in the second half, so any jump is a spike.
  const double spread =
      summary("/bodies/rod/cd/max").get<double>() / summary("/bodies/rod/cd/min").get<double>();
  EXPECT_LT(spread, 1.001);
  EXPECT_TRUE(summary("/bodies/rod/strouhal").is_null());
}

TEST_F(RunCommand, ShowsAnLShapeNeitherMirroredNorTransposed) {
  // Its foot points right, and it stands in the lower left of the domain.
  run_well(
      {"bodies=[{polygon: {points: [[0.5, 0.25], [1.5, 0.25], [1.5, 0.5], [0.75, 0.5], "
       "[0.75, 1.25], [0.5, 1.25]]}}]",
       "time.end=0.05",
       "output={fields: {}, frames: {field: speed, range: [100, 101], width: 144}}"});
  const auto arrays = read_npz(results / "fields/000000.npz");
  const Image image = read_png(results / "frames/000000.png");
  ASSERT_THAT(arrays.at("solid").shape, testing::ElementsAre(24, 36));
  ASSERT_EQ(image.size, (Extent{144, 96}));

  const Rgba fluid = image.at({143, 0});  // all of it is below the range, so of one colour
  const auto expect = [&](Point at, bool solid) {
    const auto cell = [](double coordinate) { return static_cast<std::size_t>(coordinate * 12); };
    EXPECT_NEAR(arrays.at("x").values.at(cell(at.x)), at.x, 0.5 / 12);
    EXPECT_NEAR(arrays.at("y").values.at(cell(at.y)), at.y, 0.5 / 12);
    EXPECT_EQ(arrays.at("solid").at(cell(at.y), cell(at.x)), solid ? 1 : 0) << at.x << ' ' << at.y;
    const Index pixel{static_cast<int>(at.x * 48), static_cast<int>((2 - at.y) * 48)};
    EXPECT_EQ(image.at(pixel) != fluid, solid) << at.x << ' ' << at.y;
  };
  for (const Point tip : {Point{1.37, 0.37}, Point{0.62, 1.12}}) expect(tip, true);
  for (const Point other : {Point{1.12, 0.87}, Point{1.37, 1.63}, Point{2.38, 1.12},
                            Point{1.63, 1.63}, Point{0.37, 1.37}}) {
    expect(other, false);  // the notch, and a tip's image under each mirror
  }
}

TEST_F(RunCommand, NumbersItsDefaultFoldersAndIsQuietIfAsked) {
  EXPECT_THAT(eddyline(run_channel({})).out, HasSubstr("out/channel\n"));
  const Outcome second = eddyline({"run", "channel.yaml", "--quiet", "--precision", "double"});
  EXPECT_EQ(second.out, "");
  EXPECT_THAT(second.err, HasSubstr("out/channel-2\n"));
  EXPECT_THAT(second.err, HasSubstr(survey_gpus().usable().empty() ? "cpu: " : "cuda: "));
  results = folder / "out/channel-2";
  EXPECT_EQ(summary("/precision"), "double");
  EXPECT_THAT(read_text(results / "scene.yaml"), HasSubstr("double"));
  EXPECT_THAT(eddyline(run_channel({"--quiet", "-o", "named"})).err,
              testing::MatchesRegex("(warning: [^\n]*\n)+"));
}

TEST_F(RunCommand, ReplacesResultsOnlyIfAskedAndOnlyWithAGoodScene) {
  run_well(every_output);
  const auto before = files_below(results);
  EXPECT_EQ(eddyline(run_channel({"-o", "results"})).status, 2);
  for (const char* fault : {"fluid.viscosity=-1", "boundaries.right=wall"}) {
    EXPECT_EQ(eddyline(run_channel({"-o", "results", "--overwrite", "--set", fault})).status, 2);
  }
  EXPECT_EQ(files_below(results), before);

  const std::string scene = read_text(results / "scene.yaml");
  const Outcome rerun = eddyline({"run", "results/scene.yaml", "-o", "results", "--overwrite",
                                  "--set", "output=null", "--set", "time.end=0.5"});
  EXPECT_EQ(rerun.status, 0) << rerun.err;
  EXPECT_EQ(summary("/time"), 0.5);
  EXPECT_FALSE(fs::exists(results / "frames"));
  EXPECT_EQ(read_text(results / "scene-before.yaml"), scene);
}

TEST_F(RunCommand, StopsOnceSteady) {
  run_well({"fluid.viscosity=0.1", "time={end: 100, until: steady, tolerance: 1e-3}",
            "output.fields={}"});
  EXPECT_EQ(summary("/status"), "steady");
  EXPECT_LT(summary("/time"), 20);
  EXPECT_EQ(summary("/bodies/rod/cd/mean"), summary("/bodies/rod/cd/last"));
  EXPECT_EQ(summary("/time"), read_npz(results / "fields/000000.npz").at("t").values.at(0));
}

TEST_F(RunCommand, GivesStatus3AndKeepsItsFilesWhenTheFlowDiverges) {
  const Outcome outcome =
      eddyline(run_channel({"-o", "results", "--set", "time={end: 100, step: 0.25}", "--set",
                            "output.frames.every=0.25"}));
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(summary("/status"), "diverged");
  EXPECT_THAT(outcome.err, HasSubstr(summary("/message").get<std::string>()));
  EXPECT_EQ(summary("/steps"), files_below(results / "frames").size() - 1);
  EXPECT_THAT(read_csv(results / "history.csv").numbers("max_speed"),
              Each(testing::Truly([](double speed) { return std::isfinite(speed); })));
}

TEST_F(RunCommand, StopsInGoodOrderOnASignal) {
  for (const int signal : {SIGINT, SIGTERM}) {
    fs::remove_all(results);
    const pid_t process = start(
        run_channel({"-o", "results", "--set", "time.end=1e4", "--set", "output.fields.every=1"}));
    constexpr int patience = 6000;  // a minute, in case the program has failed
    for (int tick = 0; tick < patience && !fs::exists(results / layout::fields().at(1)); ++tick) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    kill(process, signal);
    EXPECT_EQ(finish(process).status, 128 + signal);
    EXPECT_EQ(summary("/status"), "interrupted");
    EXPECT_EQ(summary("/time"), read_csv(results / "forces.csv").numbers("t").back());
  }
}

TEST_F(RunCommand, GivesStatus4AndLeavesOnlyWholeFilesWhenTheDiskFills) {
  const pid_t process = [&] {
    const FileSizeLimit limit(12'000);  // less than one file of fields
    return start(run_channel({"-o", "results", "--set", "output.fields.every=0.5"}));
  }();
  const Outcome outcome = finish(process);
  EXPECT_EQ(outcome.status, 4);
  EXPECT_THAT(outcome.err, HasSubstr("results/fields/000000.npz"));
  EXPECT_EQ(summary("/status"), "failed");
  EXPECT_TRUE(fs::is_empty(results / "fields"));
  EXPECT_FALSE(read_csv(results / "history.csv").rows.empty());
}

}  // namespace
}  // namespace eddyline
