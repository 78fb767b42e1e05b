// `statistics.from: auto`, `eddyline converge` and `eddyline validate`.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "app/program.hpp"
#include "support/same_results.hpp"

namespace eddyline {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class ErrorBars : public ProgramTest {
 protected:
  [[nodiscard]] Json json(const std::string& name) const {
    return Json::parse(read_text(folder / name));
  }

  Outcome converge(const std::string& scene, Arguments more) const {
    more.insert(more.begin(), {"converge", scene, "--backend", "cpu", "--threads", "1", "-o", "o"});
    return eddyline(more);
  }

  /// The inflow swings about 1 with a period of 0.77.
  static Arguments pulsing(const std::string& out, const std::string& end,
                           const std::string& from = "auto") {
    return run_channel({"--set", "boundaries.left.u=1 + 0.3*sin(2*pi*t/0.77)", "--set",
                        "statistics.from=" + from, "--set", "time.end=" + end, "--set",
                        "output={fields: {every: 10}}", "-o", out, "--resume"});
  }
};

TEST_F(ErrorBars, AutoAveragesOverWholePeriodsAfterTheTransient) {
  const Outcome outcome = eddyline(pulsing("o", "30"));
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("periods, with 95% intervals"), HasSubstr(" ± ")));
  const Json summary = json("o/summary.json");
  EXPECT_GT(summary["window"][0], 2);
  EXPECT_NEAR(30 - summary["window"][0].get<double>(), 0.77 * summary["periods"].get<int>(), 1e-3);
  const Json rate = summary["boundaries"]["left"]["flow_rate"];
  EXPECT_NEAR(rate["mean"], 2, rate["error"]);
  EXPECT_LT(rate["error"], 1e-3);
  EXPECT_GT(summary["bodies"]["rod"]["fx"]["error"], 0);
  EXPECT_THAT(read_text(folder / "o/report.html"), HasSubstr("Spectrum of fx"));
}

TEST_F(ErrorBars, ASettledRunResumesAndGoesOnOnlyForATighterTolerance) {
  const auto settle = [&](const std::string& out, const std::string& more) {
    const Outcome outcome = eddyline(run_channel(
        {"--set", "boundaries.left.u=1 + 0.3*sin(2*pi*t/0.77)", "--set",
         "time={until: settled, step: 0.01, end: 100}", "--set",
         "results={power: bodies.rod.fx*probes.wake.u}", "--set", more, "-o", out, "--resume"}));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return json(out + "/summary.json");
  };
  const Json whole = settle("whole", "time.end=100");
  EXPECT_EQ(whole["status"], "settled");
  EXPECT_EQ(settle("parts", "time.end=3")["status"], "finished");
  const Json parts = settle("parts", "time.end=100");
  EXPECT_EQ(parts["steps"], whole["steps"]);
  EXPECT_NEAR(parts["results"]["power"]["mean"], whole["results"]["power"]["mean"], 1e-5);
  EXPECT_EQ(settle("whole", "time.end=100")["steps"], whole["steps"]);
  EXPECT_GT(settle("whole", "time.tolerance=3e-4")["steps"], whole["steps"]);
}

TEST_F(ErrorBars, AutoResumesBitForBitAndSaysWhenARunIsTooShort) {
  EXPECT_THAT(eddyline(pulsing("short", "1")).err, HasSubstr("too short for reliable means"));
  EXPECT_TRUE(json("short/summary.json")["bodies"]["rod"]["fx"]["error"].is_null());
  EXPECT_EQ(json("short/summary.json")["window"][0], 0.5);
  eddyline(pulsing("whole", "30"));
  eddyline(pulsing("parts", "10"));
  eddyline(pulsing("parts", "30"));
  EXPECT_TRUE(same_results(folder / "whole", folder / "parts"));
  EXPECT_THAT(json("parts/summary.json")["warnings"].dump(), Not(HasSubstr("too short")));
}

TEST_F(ErrorBars, ConvergeFindsTheOrderAndTheExactFlowRate) {
  const Outcome outcome = converge(
      "poiseuille", {"--set", "N=8", "--set", "time={end: 99, until: steady, tolerance: 1e-8}",
                     "--precision", "double"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("asymptotic"));
  const Json rate = json("o/convergence.json")["quantities"]["boundaries.left.flow_rate.mean"];
  EXPECT_NEAR(rate["order"], 2, 1e-3);
  EXPECT_NEAR(rate["extrapolated"], 2.0 / 3, 1e-6);
  EXPECT_NEAR(rate["gci"], 1.25 * 2 / (32 * 32), 1e-5);  // the rate is 2/n² too large
  EXPECT_LT(rate["interval"][0], 2.0 / 3);
  EXPECT_THAT(read_text(folder / "o/cases/0002/scene.yaml"), HasSubstr("inputs/initial.h5"));
  EXPECT_THAT(read_text(folder / "o/convergence.svg"), HasSubstr("extrapolated"));
}

TEST_F(ErrorBars, ConvergeRefinesUpToATargetAndStartsADecayingFlowAfresh) {
  const Arguments decay{"--set",    "N=8",        "--set", "nu=0.2",
                        "--set",    "time.end=2", "--of",  "probes.edge.u.last",
                        "--target", "0.1%",       "--set", "solver.advection=blended",
                        "--resume"};
  const Outcome outcome = converge("taylor-green", decay);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("each grid starts afresh"), Not(HasSubstr("too short"))));
  const Json study = json("o/convergence.json");
  const Json speed = study["quantities"]["probes.edge.u.last"];
  EXPECT_GT(study["grids"].size(), 3);
  EXPECT_LT(speed["gci"], 0.001);
  EXPECT_NEAR(speed["values"].back(), std::exp(-0.8), speed["uncertainty"]);
  EXPECT_EQ(converge("taylor-green", decay).status, 0);
  EXPECT_EQ(json("o/convergence.json"), study);
}

TEST_F(ErrorBars, ConvergeGivesUpOnANumberThatDoesNotConverge) {
  // The pressure in the corner of a cavity's lid is infinite.
  write_text(folder / "corner.yaml", R"(
domain: {x: [0, 1], y: [0, 1], cells: [8, 8]}
fluid: {viscosity: 1}
boundaries: {top: {type: wall, u: 1}}
time: {end: 0.2}
probes: {corner: [1, 1]}
)");
  const Outcome outcome =
      converge("corner.yaml", {"--of", "probes.corner.p.last", "--target", "1%"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("does not converge"));
  EXPECT_EQ(json("o/convergence.json")["grids"].size(), 4);
}

TEST_F(ErrorBars, ConvergeRefusesToResumeAnotherStudyAndLosesNothing) {
  const auto resume = [&](Arguments more) {
    more.insert(more.begin(), {"--set", "N=8", "--set", "time.end=0.5", "--resume"});
    return converge("taylor-green", more);
  };
  ASSERT_EQ(resume({}).status, 0);
  const std::string data = read_text(folder / "o/convergence.json");
  const std::string page = read_text(folder / "o/report.html");
  for (const auto& [more, cause] : {std::pair{Arguments{"--ratio", "1.5"}, "another --ratio"},
                                    {{"--ratio", "2.05"}, "another --ratio"},  // on the third grid
                                    {{"--set", "nu=0.3"}, "cannot resume"}}) {
    const Outcome outcome = resume(more);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(read_text(folder / "o/convergence.json"), data);
    EXPECT_EQ(read_text(folder / "o/report.html"), page);
  }
  EXPECT_EQ(resume({}).status, 0);
}

TEST_F(ErrorBars, ConvergeSaysWhatItCannotDo) {
  const Arguments coarse{"--set", "N=4", "--overwrite"};
  const auto with = [&](const char* option, const char* value) {
    Arguments all = coarse;
    all.insert(all.end(), {option, value});
    return converge("poiseuille", all);
  };
  EXPECT_THAT(with("--target", "0.5").err, HasSubstr("to 100%"));
  EXPECT_THAT(with("--grids", "2").err, HasSubstr("from 3 to 20"));
  EXPECT_EQ(with("--grids", "15").status, 4);
  EXPECT_THAT(with("--of", "fluid.u.man").err, HasSubstr("no such number"));
  EXPECT_THAT(with("--set", "events=[{t: 1, set: {N: 9}}]").err, HasSubstr("no one grid"));
  const Outcome noisy = with("--target", "0.00001%");
  EXPECT_EQ(noisy.status, 1);
  EXPECT_THAT(noisy.err, HasSubstr("no finer grid can meet the target"));
}

TEST_F(ErrorBars, ValidatePassesItsQuickCases) {
  const Outcome outcome = eddyline({"validate", "--quick", "--backend", "cpu", "--threads", "1"});
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_THAT(outcome.out, HasSubstr("16 of 16 cases passed"));
  EXPECT_THAT(read_text(folder / "out/validation/validation.md"), HasSubstr("| Critical Ra |"));
  EXPECT_THAT(eddyline({"validate", "coutte"}).err, HasSubstr("did you mean 'couette'"));
}

}  // namespace
}  // namespace eddyline
