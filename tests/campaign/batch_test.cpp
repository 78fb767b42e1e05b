// Cases that step together end as each would alone.

#include <gmock/gmock.h>

#include <deque>

#include "campaign/case_run.hpp"
#include "support/backends.hpp"
#include "support/same_results.hpp"

namespace eddyline {
namespace {

constexpr const char* channel = R"yaml(
parameters: {R: 0.2, nu: 0.01, U: 1}
domain: {x: [0, 4], y: [0, 2], cells: [64, 32]}
fluid: {viscosity: nu}
boundaries: {left: {type: inflow, u: U}, right: outflow}
bodies: [{name: rod, circle: {center: [1, 0.9], radius: R}}]
probes: {wake: [2, 1]}
time: {end: 1}
output: {fields: {every: 0.4}}
)yaml";

struct Unwatched final : CampaignObserver {
  [[nodiscard]] bool wants_stop() const override { return false; }
};

class CasesTogether : public OnEachBackend {};
ON_EACH_BACKEND(CasesTogether);

TEST_P(CasesTogether, EachHasItsSingleRunsFilesThoughOthersDifferOrFail) {
  const std::vector<std::vector<std::string>> changes{
      {},
      {"nu=0.003"},
      {"U=1.7"},
      {"R=0.33"},
      {"time.step=0.01"},
      {"domain.cells=[70, 40]"},
      {"domain.cells=[200, 100]", "time.end=0.2"},
      {"domain.cells=[200, 100]", "time.end=0.2", "R=0.3", "solver.tolerance=3e-7"},
      {"solver.precision=double"},
      {"time.step=0.2", "time.end=50"},
      {"boundaries.right=wall"},
      {"bodies.rod.motion={y: 0.1*sin(t)}"},
      {"scalars={c: {initial: x}}"},
      {"U=2", "forcing={y: 0.1*sin(x - t)}"},
      {"U=1.1"},
      {"U=1.2"},
      {"U=1.3"},
      {"U=1.4"},
      {"bodies.rod.surface={normal: 0.2*sin(5*t)*(y - 0.9)}"}};
  const ScratchFolder folder;
  std::deque<Scene> scenes;
  std::vector<CaseToRun> cases;
  cases.reserve(changes.size());
  std::vector<RunStatus> statuses(changes.size(), RunStatus::interrupted);
  for (std::size_t n = 0; n < changes.size(); ++n) {
    cases.push_back({&scenes.emplace_back(parse_scene(channel, "test.yaml", changes[n])),
                     folder / std::to_string(n),
                     [&, n](const SavedSummary& summary) { statuses[n] = summary.status; }});
  }
  Unwatched nobody;
  run_cases(cases, placement(), nobody);
  EXPECT_EQ(std::ranges::count(statuses, RunStatus::finished), std::ssize(changes) - 2);
  EXPECT_THAT(statuses, testing::IsSupersetOf({RunStatus::diverged, RunStatus::failed}));

  for (std::size_t n = 0; n < changes.size(); ++n) {
    const std::filesystem::path alone = folder / ("alone" + std::to_string(n));
    EXPECT_EQ(run_case(scenes[n], alone, placement(), nobody).status, statuses[n]) << n;
    EXPECT_TRUE(same_results(alone, cases[n].folder)) << n;
  }
}

}  // namespace
}  // namespace eddyline
