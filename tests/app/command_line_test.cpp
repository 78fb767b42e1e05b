// The real program: its options, its errors, and the commands that write no files.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "app/program.hpp"
#include "output/summary.hpp"
#include "scene/bundled.hpp"
#include "support/backends.hpp"

namespace eddyline {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

using CommandLine = ProgramTest;

TEST_F(CommandLine, TellsItsVersionAndWhatItRunsOn) {
  EXPECT_EQ(eddyline({"--version"}).out, "eddyline " + std::string(version()) + "\n");
  const Outcome info = eddyline({"info"});
  EXPECT_EQ(info.status, 0);
  EXPECT_THAT(info.out, HasSubstr(survey_cpu().name));
  EXPECT_THAT(eddyline({"run", "--help"}).out, HasSubstr("--overwrite"));
}

TEST_F(CommandLine, RefusesWhatItDoesNotUnderstandAndWritesNothing) {
  const std::vector<std::pair<Arguments, std::string>> cases{
      {{}, "run"},
      {{"walk"}, "unknown command 'walk'"},
      {{"run"}, "SCENE"},
      {{"run", "missing.yaml"}, "missing.yaml"},
      {{"run", "channel.yaml", "extra"}, "'extra'"},
      {{"run", "channel.yaml", "--fast"}, "unknown option '--fast'"},
      {{"run", "channel.yaml", "--backend", "gpu"}, "auto, cuda, cpu"},
      {{"run", "channel.yaml", "--precision", "half"}, "single, double"},
      {{"run", "channel.yaml", "--threads", "0"}, "--threads"},
      {{"run", "channel.yaml", "--threads", "1.5"}, "--threads"},
      {run_channel({"--device", "0"}), "--device"},
      {run_channel({"--overwrite"}), "--out"},
      {run_channel({"-o", ""}), "empty"},
      {run_channel({"-o", "channel.yaml"}), "is a file"},
      {run_channel({"--set", "V=2"}), "V"},
      {{"scenes", "vortex-stret"}, "vortex-street"},
      {{"bench", "huge"}, "2d2, fast"},
  };
  for (const auto& [arguments, words] : cases) {
    const Outcome outcome = eddyline(arguments);
    EXPECT_EQ(outcome.status, 2) << words;
    EXPECT_THAT(outcome.err, HasSubstr(words));
  }
  EXPECT_THAT(files_below(folder.path()), ElementsAre("channel.yaml"));
}

TEST_F(CommandLine, GivesStatus4ForAGpuThatIsNotThere) {
  const Outcome outcome = eddyline({"run", "channel.yaml", "--backend", "cuda", "--device", "999"});
  EXPECT_EQ(outcome.status, 4);
  EXPECT_THAT(outcome.err, HasSubstr("GPU"));
}

TEST_F(CommandLine, ListsTheBundledScenesAndPrintsEach) {
  const std::string list = eddyline({"scenes"}).out;
  for (const BundledScene& scene : bundled_scenes()) {
    EXPECT_THAT(list, HasSubstr(std::string(scene.name)));
    EXPECT_EQ(eddyline({"scenes", std::string(scene.name)}).out, scene.text);
  }
}

TEST_F(CommandLine, CheckSaysWhatARunWouldTake) {
  const Outcome outcome = eddyline({"check", "--set", "U=2", "channel.yaml", "--set",
                                    "time.step=0.004", "--set", "domain.cells=[30, 20]"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  for (const char* words : {"30 x 20 = 600", "Reynolds   60\n", "Steps      250,", "Memory"}) {
    EXPECT_THAT(outcome.out, HasSubstr(words));
  }
  EXPECT_THAT(files_below(folder.path()), ElementsAre("channel.yaml"));
}

TEST_F(CommandLine, CheckDrawsAPreviewAndWarnsOfWhatItSees) {
  const Outcome outcome =
      eddyline({"check", "channel.yaml", "--preview", "look/grid.png", "--set", "U=100"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_GT(read_png(folder / "look/grid.png").size.nx, 1000);
  for (const char* words :
       {"Reynolds number of 3000", "'rod': it is only 7.2 cells", "blockage is 30%"}) {
    EXPECT_THAT(outcome.err, HasSubstr(words));
  }
}

TEST_F(CommandLine, APreviewCannotTakeThePlaceOfAScene) {
  EXPECT_EQ(eddyline({"check", "channel.yaml", "--preview", "channel.yaml"}).status, 2);
  EXPECT_EQ(read_text(folder / "channel.yaml"), small_channel);
}

TEST_F(CommandLine, CheckDescribesAStretchedGrid) {
  const Outcome outcome = eddyline(
      {"check", "channel.yaml", "--set",
       "domain={x: [0, 3], y: [0, 2], cell_size: 0.05, refine: {x: [0.5, 1.5], y: [0.5, 1.5]}}"});
  EXPECT_THAT(outcome.out,
              HasSubstr("finest 0.05 x 0.05, for x in [0.5, 1.5] and y in [0.5, 1.5]"));
  EXPECT_THAT(outcome.out, HasSubstr("aspect up to 2."));
}

TEST_F(CommandLine, CheckAndRunPointAtAnInflowWithNowhereToGo) {
  std::string closed(small_channel);
  closed.replace(closed.find("outflow"), 7, "wall");
  write_text(folder / "closed.yaml", closed);
  for (const char* command : {"check", "run"}) {
    const Outcome outcome = eddyline({command, "closed.yaml"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, StartsWith("closed.yaml:"));
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "out"));
}

TEST_F(CommandLine, AGridBeyondMemoryIsRefusedByRunAndFlaggedByCheck) {
  const std::string huge = "domain.cells=[260000, 250000]";
  const Outcome run = eddyline(run_channel({"--set", huge}));
  EXPECT_EQ(run.status, 4);
  EXPECT_THAT(run.err, HasSubstr("would fit"));
  const Outcome check = eddyline({"check", "channel.yaml", "--set", huge});
  EXPECT_EQ(check.status, 0);
  EXPECT_THAT(check.err, HasSubstr("too large for this machine"));
}

TEST_F(CommandLine, BenchFindsTheFastSceneWithinOnePercentAndSaysSoInJson) {
  const Outcome outcome = eddyline({"bench", "fast", "--threads", "1", "--json", "speed.json"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto record = nlohmann::json::parse(read_text(folder / "speed.json"));
  EXPECT_EQ(record.at("device").get<std::string>().find('\n'), std::string::npos);
  const auto& computed = record.at("cases").at("fast").at("computed");
  EXPECT_NEAR(computed.at("max_cd").get<double>() / 3.22739, 1, 0.01);
  EXPECT_NEAR(computed.at("max_cl").get<double>() / 0.98657, 1, 0.01);
  EXPECT_NEAR(computed.at("strouhal").get<double>() / 0.30184, 1, 0.01);
}

TEST_F(CommandLine, BenchRefusesAFileThatItCannotWriteBeforeItMeasures) {
  const Outcome outcome = eddyline({"bench", "--json", "channel.yaml/speed.json"});
  EXPECT_EQ(outcome.status, 4);
  EXPECT_THAT(outcome.err, HasSubstr("speed.json"));
  EXPECT_EQ(outcome.out, "");
}

TEST_F(CommandLine, BenchReportsTheSheddingThatWasPublished) {
  SKIP_WITHOUT_GPU();
  const Outcome outcome = eddyline({"bench", "2d2"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto number_after = [&](const std::string& label) {
    return std::stod(outcome.out.substr(outcome.out.find(label) + label.size()));
  };
  // What the method is held to on this grid.
  EXPECT_NEAR(number_after("largest Cd") / 3.22739, 1, 0.01);
  EXPECT_NEAR(number_after("largest Cl") / 0.98657, 1, 0.015);
  EXPECT_NEAR(number_after("Strouhal number") / 0.30184, 1, 0.01);
  EXPECT_LE(number_after("Divergence"), 1e-5);
}

}  // namespace
}  // namespace eddyline
