// `eddyline sweep`: a scene for many values of its keys, with a line for each case as it ends.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <set>
#include <thread>

#include "app/commands/commands.hpp"
#include "app/signals.hpp"
#include "app/terminal.hpp"
#include "campaign/sweep/case_file.hpp"
#include "campaign/sweep/dispatcher.hpp"
#include "campaign/sweep/sweep.hpp"
#include "campaign/sweep/sweep_files.hpp"
#include "compute/cpu/control_groups.hpp"
#include "compute/cuda/gpu_sharing.hpp"
#include "run/check/disk_budget.hpp"
#include "run/check/forecast.hpp"
#include "run/report/report.hpp"
#include "run/text_table.hpp"
#include "run/units.hpp"
#include "scene/yaml/yaml.hpp"

namespace eddyline {
namespace {

std::optional<Shard> read_shard(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  Shard shard;
  const char* end = text->data() + text->size();
  const auto first = std::from_chars(text->data(), end, shard.number);
  if (first.ec == std::errc() && *first.ptr == '/') {
    const auto second = std::from_chars(first.ptr + 1, end, shard.count);
    if (second.ec == std::errc() && second.ptr == end && shard.count > 0 &&
        shard.number <= shard.count)
      return shard;
  }
  throw InputError(fmt::format(
      "--shard {}: write K/N, as in 3/8, with K from 1 to N or from 0 to N - 1", *text));
}

SweepPlan read_plan(const SweepOptions& options, const Communicator& communicator) {
  if (options.variations.empty() && !options.cases)
    throw InputError(
        "a sweep needs --vary KEY=VALUES or --cases FILE.csv; see 'eddyline sweep --help'");
  SweepPlan plan{
      options.scene.scene, read_scene_text(options.scene.scene), overrides_of(options.scene), {}};
  if (options.cases) {
    const Location start{std::make_shared<const std::string>(plan.scene_name), 1, 1};
    const CaseFile file = read_case_file(*options.cases, read_yaml(plan.scene_text, start));
    if (communicator.leads()) std::ranges::for_each(file.warnings, print_warning);
    plan.cases.multiply(file.cases);
  }
  for (const std::string& text : options.variations) plan.cases.multiply(read_variation(text));
  plan.case_file = options.cases.value_or("");
  if (options.converges) plan.study = options.study;
  plan.read_files();
  return plan;
}

/// The processes on a machine share its cores and its GPUs.
Machine survey_machine(const SweepOptions& options, Communicator& communicator,
                       std::vector<std::string>& names) {
  share_gpus();
  PlacementOptions wanted = options.placement;
  const int cores =
      threads_within(control_group_limits(), static_cast<int>(std::thread::hardware_concurrency()));
  if (wanted.threads == 0)
    wanted.threads = std::clamp(cores / communicator.local_size(), 1, default_threads());
  const GpuSurvey survey = wanted.backend == "cpu" ? GpuSurvey{} : survey_gpus();
  std::vector<int> usable = survey.usable();
  if (wanted.device) std::erase_if(usable, [&](int device) { return device != *wanted.device; });
  std::vector<std::string> identities;
  identities.reserve(usable.size());
  for (const int device : usable) identities.push_back(survey.gpus[device].identity);

  Machine machine{.jobs = options.jobs};
  const auto add = [&](int gpu_users) {
    const auto [placement, description] = choose_placement(wanted, survey);
    MemoryBudget memory = memory_available(placement);
    memory.host /= communicator.local_size();
    memory.gpu /= gpu_users;
    machine.devices.push_back({placement, memory});
    names.push_back(description);
  };
  for (const GpuShare share :
       share_of_gpus(communicator.gather_local(identities), communicator.local_rank())) {
    wanted.device = usable[share.number];
    add(share.users);
  }
  if (machine.devices.empty()) add(1);
  return machine;
}

class SweepConsole final : public Interruptible<SweepObserver> {
 public:
  SweepConsole(const SweepOptions& options, const SweepPlan& plan, const Communicator& communicator,
               std::vector<std::string> devices)
      : options_(&options),
        plan_(&plan),
        communicator_(&communicator),
        devices_(std::move(devices)) {}

  void began(const std::filesystem::path& root, std::size_t to_do, int side_by_side) override {
    to_do_ = to_do;
    if (!communicator_->leads()) return;
    Facts facts;
    if (!options_->quiet) {
      const std::string ranks = communicator_->size() > 1
                                    ? fmt::format(" in each of {} processes", communicator_->size())
                                    : "";
      facts.emplace_back("Cases", fmt::format("{} of {} to run, up to {} at once{}{}", to_do,
                                              plan_->cases.rows.size(), side_by_side,
                                              devices_.size() > 1 ? " on each GPU" : "", ranks));
    }
    if (!options_->quiet || options_->placement.backend == "auto")
      facts.emplace_back("Back end", fmt::format("{}", fmt::join(devices_, "\n")));
    if (!options_->quiet || !options_->destination.folder)
      facts.emplace_back("Folder", root.string());
    print_note(format_facts(facts) + (options_->quiet ? "" : "\n"));

    const Setup first = plan_->first_scene().setup;
    const DiskBudget output =
        disk_needed(first, guess_step(first)).times(static_cast<double>(to_do));
    if (const auto warning = disk_shortage(output, free_disk_space(root))) print_warning(*warning);
  }

  void ended(std::size_t number, const SavedSummary& summary) override {
    const std::string name =
        fmt::format("case {} ({})", number, fmt::join(plan_->cases.overrides_of(number), ", "));
    const std::string count = communicator_->size() > 1
                                  ? fmt::format("[on rank {}] ", communicator_->rank())
                                  : fmt::format("[{}/{}] ", ++ended_, to_do_);
    if (!summary.message.empty()) {
      print_error(
          fmt::format("{}{} {}: {}", count, name, name_of(summary.status), summary.message));
    } else if (!options_->quiet) {
      print_note(fmt::format("{}{} {} in {}\n", count, name, name_of(summary.status),
                             format_duration(summary.number("wall_seconds").value_or(0))));
    }
    for (const std::string& warning : summary.warnings) {
      if (told_.insert(warning).second) print_warning(fmt::format("case {}: {}", number, warning));
    }
  }

 private:
  const SweepOptions* options_;
  const SweepPlan* plan_;
  const Communicator* communicator_;
  std::vector<std::string> devices_;
  std::size_t to_do_ = 0;
  std::size_t ended_ = 0;
  std::set<std::string> told_;
};

std::string format_results(const CaseTable& cases, const CaseSummaries& summaries) {
  constexpr std::size_t most_rows = 24;
  constexpr std::size_t most_headlines = 2;
  std::string text = format_table(tabulate_cases(cases, summaries, most_rows, most_headlines), 2);
  if (summaries.size() > most_rows)
    text += fmt::format("  and {} more\n", summaries.size() - most_rows);
  const auto warned = std::ranges::count_if(
      summaries, [](const auto& one) { return one && !one->warnings.empty(); });
  if (warned > 0)
    text += fmt::format("  {} drew warnings, which are in {}\n", format_count(warned, "case"),
                        sweep_table);
  return text;
}

}  // namespace

int sweep_command(const SweepOptions& options, Communicator& communicator) {
  const std::optional<Shard> shard = read_shard(options.shard);
  // The leader goes first, so that a fault is told only once.
  if (!communicator.leads()) communicator.share("");
  const SweepPlan plan = read_plan(options, communicator);
  if (communicator.leads()) communicator.share("");
  std::vector<std::string> devices;
  const Machine machine = survey_machine(options, communicator, devices);

  catch_stop_signals();
  SweepConsole console(options, plan, communicator, std::move(devices));
  const SweepOutcome outcome =
      run_sweep(plan, options.destination, shard, machine, communicator, console);
  if (const int signal = communicator.join(stop_signal()); signal != 0) {
    if (communicator.leads() && !options.quiet) print_how_to_resume(outcome.root);
    return exit_status::signal_base + signal;
  }
  if (communicator.leads() && !options.quiet) {
    print_result(fmt::format(
        "\n{}\n{}The table is {}\n", format_results(plan.cases, outcome.summaries),
        mention_report(outcome.root), bold(stdout, (outcome.root / sweep_table).string())));
  }
  return outcome.failed ? exit_status::missed : exit_status::done;
}

}  // namespace eddyline
