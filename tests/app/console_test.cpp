// The choice of back end, and the text that `run` shows on the way and at the end.

#include <gmock/gmock.h>

#include "app/closing_table.hpp"
#include "app/options.hpp"
#include "app/progress_bar.hpp"

namespace eddyline {
namespace {

using testing::HasSubstr;

TEST(ChoosePlacement, TakesAGpuIfThereIsOneAndSaysWhyIfNot) {
  const GpuSurvey two{.gpus = {{.name = "first"}, {.name = "second"}}};
  const ChosenPlacement gpu = choose_placement({.device = 1, .no_graph = true}, two);
  EXPECT_EQ(gpu.placement.backend, BackendKind::cuda);
  EXPECT_EQ(gpu.placement.device, 1);
  EXPECT_FALSE(gpu.placement.graphs);
  EXPECT_THAT(gpu.description, HasSubstr("second"));
  EXPECT_EQ(choose_placement({.backend = "cpu"}, two).placement.backend, BackendKind::cpu);
  EXPECT_THROW(choose_placement({.device = 2}, two), ResourceError);

  const GpuSurvey none{.why_none = "there is no driver"};
  EXPECT_EQ(choose_placement({}, none).placement.backend, BackendKind::cpu);
  EXPECT_THAT(choose_placement({}, none).description, HasSubstr("there is no driver"));
  EXPECT_THROW(choose_placement({.backend = "cuda"}, none), ResourceError);
}

TEST(ChoosePlacement, PassesOverAGpuThatTheProgramHasNoCodeFor) {
  const GpuInfo old{.name = "old", .why_unusable = "it is too old"};
  const GpuSurvey mixed{.gpus = {old, {.name = "new"}}};
  EXPECT_EQ(choose_placement({}, mixed).placement.device, 1);
  EXPECT_THAT([&] { choose_placement({.device = 0}, mixed); },
              testing::ThrowsMessage<ResourceError>(HasSubstr("too old")));

  const ChosenPlacement fallen = choose_placement({}, {{old}, old.why_unusable});
  EXPECT_EQ(fallen.placement.backend, BackendKind::cpu);
  EXPECT_EQ(fallen.reason(), "no GPU: it is too old");
}

TEST(TimeLeft, FollowsTheRecentPace) {
  TimeLeft left;
  left.add(0, 0);
  EXPECT_FALSE(left.seconds());
  // 40% in the first 10 s, then 0.5% a second.
  for (int second = 10; second <= 30; ++second) left.add(second, 0.4 + 0.005 * (second - 10));
  EXPECT_NEAR(left.seconds().value(), 100, 1e-9);
}

TEST(ProgressLine, NeverWraps) {
  for (int columns = 1; columns < 150; ++columns) {
    EXPECT_LT(std::ssize(format_progress(0.5, std::string(90, 'x'), columns, false)), columns);
  }
  EXPECT_EQ(format_progress(0.259, "t = 1", 100, false), "  ######..................  25%  t = 1");
}

TEST(ClosingTable, ShowsCoefficientsOrElseLoads) {
  const LoadStatistics loads{{3.2, 0.02, 3.1, 3.3, 3}, {-0.01, 0.7, -1, 1, 0}, {-1e-9}};
  Findings findings{.window = {4, 8}};
  findings.bodies = {{.name = "Flügel", .strouhal = 0.3, .loads = loads, .coefficients = loads}};
  EXPECT_EQ(format_findings(findings),
            "Statistics from t = 4 to 8:\n\n"
            "  Body            mean      std       min      max\n"
            "  Flügel  Cd   3.20000  0.02000   3.10000  3.30000\n"
            "          Cl  -0.01000  0.70000  -1.00000  1.00000\n"
            "          Cm   0.00000  0.00000   0.00000  0.00000\n"
            "          St   0.30000\n"
            "  Cm is counter-clockwise: nose down, for a wing in a stream along x.\n");
  findings.bodies[0].coefficients.reset();
  EXPECT_THAT(format_findings(findings), HasSubstr("Flügel  fx"));
  findings.probes = {{.name = "tip", .u = {2e-6}, .pressure = {101'325}}};
  EXPECT_THAT(format_findings(findings), HasSubstr("tip    2.0000e-06  0.0000e+00  101325\n"));
}

}  // namespace
}  // namespace eddyline
