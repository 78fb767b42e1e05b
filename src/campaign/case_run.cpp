#include "campaign/case_run.hpp"

#include <algorithm>
#include <exception>
#include <list>
#include <optional>
#include <utility>

#include "output/layout.hpp"
#include "run/folder_run.hpp"
#include "setup/derived/setup_sequence.hpp"

namespace eddyline {
namespace {

class Relay final : public RunObserver {
 public:
  Relay(CampaignObserver& to, double end) : to_(&to), end_(end) {}

  void stepped(const StepReport& report) override {
    to_->advanced(std::min(report.time / end_, 1.0));
  }
  void warned(const std::string& /*warning*/) override {}  // the summary has it
  [[nodiscard]] bool wants_stop() const override { return to_->wants_stop(); }

 private:
  CampaignObserver* to_;
  double end_;
};

/// A case that steps in turn with others.
class Member {
 public:
  Member(const CaseToRun& given, const Placement& placement, CampaignObserver& observer)
      : case_(&given), relay_(observer, SetupSequence(given.scene->setup).end) {
    attempt([&] {
      folder_run_.emplace(*given.scene, placement,
                          Destination{.folder = given.folder, .resume = true},
                          [](const std::string&) {});
      folder_run_->claim();
      has_begun_ = true;
      run_ = &folder_run_->begin(relay_);
    });
  }

  /// Returns whether it has started a step. If not, it has ended and said so.
  bool launch() {
    bool goes_on = false;
    if (!fault_) attempt([&] { goes_on = run_->launch(); });
    if (goes_on) return true;
    folder_run_.reset();
    case_->ended(outcome());
    return false;
  }

  void finish() {
    attempt([&] { run_->finish(); });
  }

 private:
  template <class Work>
  void attempt(const Work& work) {
    try {
      work();
    } catch (const SetupError& error) {
      fault_ = case_->scene->locate(error);
    } catch (const std::exception& error) {
      fault_ = error.what();
    }
  }

  [[nodiscard]] SavedSummary outcome() const {
    if (!has_begun_) return record_failure(case_->folder, fault_.value_or(""));
    const std::optional<SavedSummary> saved = read_summary(case_->folder);
    // A summary that tells of success was written before what failed.
    if (saved && (!fault_ || !saved->succeeded())) return *saved;
    return {.message = fault_.value_or("")};
  }

  const CaseToRun* case_;
  Relay relay_;
  std::optional<FolderRun> folder_run_;
  Run* run_ = nullptr;
  bool has_begun_ = false;
  std::optional<std::string> fault_;
};

}  // namespace

void run_cases(std::span<const CaseToRun> cases, Placement placement, CampaignObserver& observer) {
  if (cases.size() > 1 && placement.backend == BackendKind::cuda) {
    try {
      placement.batch = make_batch(placement.device, static_cast<int>(cases.size()));
    } catch (const ResourceError&) {  // NOLINT(bugprone-empty-catch): each case will meet it too
    }
  }
  std::list<Member> members;
  for (const CaseToRun& one : cases) members.emplace_back(one, placement, observer);
  while (!members.empty()) {
    members.remove_if([](Member& member) { return !member.launch(); });
    for (Member& member : members) member.finish();
  }
}

SavedSummary run_case(Scene& scene, const std::filesystem::path& folder, const Placement& placement,
                      CampaignObserver& observer) {
  SavedSummary summary;
  const CaseToRun only{&scene, folder, [&](SavedSummary saved) { summary = std::move(saved); }};
  run_cases({&only, 1}, placement, observer);
  return summary;
}

SavedSummary record_failure(const std::filesystem::path& folder, const std::string& message) {
  try {
    if (!ResultsFolder::belongs_to_a_run(folder)) {
      const auto claimed = ResultsFolder::claim(folder, true, {.files = {layout::summary}}, {});
      write_whole(folder / layout::summary, summary_of_failure(message));
    }
  } catch (const std::exception& error) {
    return {.message = message, .warnings = {error.what()}};
  }
  return {.message = message};
}

}  // namespace eddyline
