#include "campaign/sweep/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <utility>

#include "campaign/campaign_folder.hpp"
#include "campaign/convergence/convergence_files.hpp"
#include "campaign/sweep/case_study.hpp"
#include "campaign/sweep/sweep_files.hpp"
#include "output/layout.hpp"
#include "storage/checkpoint_file.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;

/// A letter for each case, so that the leader can share them as text.
enum CaseState : char { to_do = 't', done = 'd', diverged = 'x', of_another_shard = 'o' };

/// Going on from its last checkpoint takes no step, and writes the report.
bool lacks_report(const fs::path& folder) {
  const auto exists = [&](std::string_view name) {
    std::error_code missing;
    return fs::exists(folder / name, missing);
  };
  return std::ranges::none_of(layout::reports, exists) && !checkpoints_in(folder).empty();
}

/// A study that could not begin has a summary of its own.
std::optional<SavedSummary> read_case(const fs::path& folder) {
  const std::optional<SavedSummary> summary = read_summary(folder);
  return summary ? summary : read_study_summary(folder);
}

/// What failed for want of memory or disk may succeed now, but a flow would only diverge again.
std::string states_in(const fs::path& root, std::size_t cases, Shard shard) {
  std::string states(cases, of_another_shard);
  for (std::size_t number = 0; number < cases; ++number) {
    if (!shard.holds(number)) continue;
    const std::optional<SavedSummary> summary = read_case(case_folder(root, number));
    states[number] =
        summary && summary->succeeded() && !lacks_report(case_folder(root, number)) ? done : to_do;
    if (summary && summary->status == RunStatus::diverged) states[number] = diverged;
  }
  return states;
}

/// A case that another release has computed says so, since defaults change.
std::optional<SavedSummary> summary_of_case(const fs::path& folder) {
  std::optional<SavedSummary> summary = read_case(folder);
  if (summary && summary->version != version()) {
    summary->warnings.push_back(
        fmt::format("Eddyline {} computed this case, and may differ from {}; remove its folder to "
                    "have it computed anew",
                    summary->version, version()));
  }
  return summary;
}

/// The sweep's folder. A shard holds it only while it reads or writes there.
class SweepFolder {
 public:
  SweepFolder(const SweepPlan& plan, Destination destination, bool shared)
      : plan_(&plan), destination_(std::move(destination)), shared_(shared) {
    const Scene scene = plan.first_scene();
    title_ = scene.setup.name;
    name_ = scene.stem + "-sweep";
    destination_.resume = destination_.resume || shared;
    with_folder([&] { plan.record_in(root()); });
  }

  [[nodiscard]] const fs::path& root() const { return destination_.folder.value(); }

  std::vector<std::optional<SavedSummary>> gather() {
    std::vector<std::optional<SavedSummary>> summaries;
    with_folder([&] {
      for (std::size_t number = 0; number < plan_->cases.rows.size(); ++number)
        summaries.push_back(summary_of_case(case_folder(root(), number)));
      write_sweep_files(root(), title_, plan_->cases, summaries, plan_->study.has_value());
    });
    return summaries;
  }

 private:
  void with_folder(const std::function<void()>& work) {
    const auto claim = [&] {
      if (destination_.resume) plan_->require_fit(root());
      return claim_campaign(destination_, name_, {SweepPlan::file, sweep_table}, plan_->inputs());
    };
    if (shared_) {
      take_turn(root(), [&] {
        const ResultsFolder held = claim();
        work();
      });
      return;
    }
    if (!held_) destination_.folder = held_.emplace(claim()).path();
    work();
  }

  const SweepPlan* plan_;
  Destination destination_;
  bool shared_;
  std::string title_;
  std::string name_;
  std::optional<ResultsFolder> held_;
};

/// Returns whether any failed.
bool dispatch_cases(const SweepPlan& plan, const fs::path& root,
                    const std::vector<std::size_t>& numbers, const Machine& machine,
                    Communicator& communicator, SweepObserver& observer) {
  std::mutex mutex;
  std::vector<std::pair<std::size_t, SavedSummary>> news;
  const auto post = [&](std::size_t number, SavedSummary summary) {
    const std::scoped_lock lock(mutex);
    news.emplace_back(number, std::move(summary));
  };
  bool failed = false;
  const auto idle = [&] {
    communicator.attend();
    const std::scoped_lock lock(mutex);
    for (const auto& [number, summary] : std::exchange(news, {})) {
      failed = failed || (!summary.succeeded() && summary.status != RunStatus::interrupted);
      observer.ended(number, summary);
    }
  };

  Dispatcher dispatcher(machine, (numbers.size() + communicator.size() - 1) / communicator.size(),
                        idle);
  observer.began(root, numbers.size(),
                 dispatcher.jobs_on_each() *
                     (plan.study ? 1 : dispatcher.batch_size(plan.first_scene().setup)));
  std::vector<std::shared_ptr<Scene>> scenes;
  std::vector<CaseToRun> batch;
  const auto start_batch = [&] {
    if (batch.empty()) return;
    const auto cells = [](const auto& scene) { return scene->setup.flow.grid.extent().count(); };
    const std::shared_ptr<Scene> largest = std::ranges::max(scenes, {}, cells);
    dispatcher.start(
        largest->setup,
        [&, kept = scenes, cases = batch](const Placement& placement) {
          run_cases(cases, placement, observer);
        },
        static_cast<int>(batch.size()));
    scenes.clear();
    batch.clear();
  };
  while (true) {
    if (batch.empty()) dispatcher.wait_for_room();
    const std::size_t ticket = observer.wants_stop() ? numbers.size() : communicator.draw_ticket();
    if (ticket >= numbers.size()) break;
    const std::size_t number = numbers[ticket];
    const fs::path folder = case_folder(root, number);
    std::shared_ptr<Scene> scene;
    try {
      if (plan.study) {
        dispatcher.start(finest_setup(plan, number),
                         [&, number, folder](const Placement& placement) {
                           post(number, run_case_study(plan, number, folder, placement, observer));
                         });
        continue;
      }
      scene = std::make_shared<Scene>(plan.scene_of(number));
    } catch (const InputError& error) {
      post(number, record_failure(folder, error.what()));
      continue;
    }
    const int size = dispatcher.batch_size(scene->setup);
    if (std::ssize(batch) >= size) start_batch();
    scenes.push_back(scene);
    batch.push_back({scene.get(), folder,
                     [&, number](SavedSummary summary) { post(number, std::move(summary)); }});
    if (std::ssize(batch) == size) start_batch();
  }
  if (!observer.wants_stop()) start_batch();
  dispatcher.finish();
  return failed;
}

}  // namespace

SweepOutcome run_sweep(const SweepPlan& plan, Destination destination, std::optional<Shard> shard,
                       const Machine& machine, Communicator& communicator,
                       SweepObserver& observer) {
  std::optional<SweepFolder> folder;
  if (communicator.leads()) folder.emplace(plan, std::move(destination), shard.has_value());
  SweepOutcome outcome{communicator.share(folder ? folder->root().string() : "")};
  const std::string states = communicator.share(
      folder ? states_in(outcome.root, plan.cases.rows.size(), shard.value_or(Shard{})) : "");
  if (states.size() != plan.cases.rows.size())
    throw InputError("the processes of this sweep have different cases; give all the same files");
  std::vector<std::size_t> numbers;
  for (std::size_t number = 0; number < states.size(); ++number) {
    if (states[number] == to_do) numbers.push_back(number);
  }

  const bool failed = dispatch_cases(plan, outcome.root, numbers, machine, communicator, observer);
  outcome.failed =
      communicator.join(failed || states.find(diverged) != std::string::npos ? 1 : 0) != 0;
  if (folder) outcome.summaries = folder->gather();
  return outcome;
}

}  // namespace eddyline
