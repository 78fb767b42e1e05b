// `eddyline run`: a headless run, with progress on the way and a table at the end.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "app/closing_table.hpp"
#include "app/commands.hpp"
#include "app/describe.hpp"
#include "app/progress_bar.hpp"
#include "app/signals.hpp"
#include "app/terminal.hpp"
#include "output/layout.hpp"
#include "output/results_folder.hpp"
#include "simulation/itinerary.hpp"
#include "study/memory_budget.hpp"
#include "study/report.hpp"
#include "study/resuming.hpp"
#include "study/run.hpp"
#include "study/units.hpp"

namespace eddyline {
namespace {

class Console final : public RunObserver {
 public:
  Console(const Setup& setup, bool quiet)
      : end_(Itinerary(setup).end),
        may_end_early_(setup.flow.time.steady_tolerance.has_value()),
        bar_(!quiet) {}

  void stepped(const StepReport& report) override {
    if (!bar_.due()) return;
    bar_.draw(std::min(report.time / end_, 1.0),
              fmt::format("t = {:#.4g}  step {}", report.time, format_count(report.step)),
              may_end_early_);
  }

  void warned(const std::string& warning) override {
    bar_.wipe();
    print_warning(warning);
  }

  [[nodiscard]] bool wants_stop() const override { return stop_signal() != 0; }

 private:
  double end_;
  bool may_end_early_;
  ProgressBar bar_;
};

ResultsFolder claim_folder(const RunOptions& options, const Scene& scene, bool goes_on) {
  const Manifest outputs = layout::outputs_of(scene.setup);
  const SceneRecord record{scene.yaml, options.scene.scene,
                           !options.scene.overrides.empty() || !options.scene.precision.empty(),
                           scene.inputs};
  if (!options.out) {
    return ResultsFolder::claim_new(std::filesystem::path("out") / scene.stem, outputs, record);
  }
  if (goes_on) return ResultsFolder::claim_to_resume(*options.out, outputs, record);
  return ResultsFolder::claim(*options.out, options.overwrite || options.resume, outputs, record);
}

/// A quiet run still tells what the program chose by itself.
void announce(const RunOptions& options, const Scene& scene, const ChosenPlacement& chosen,
              const ResultsFolder& folder, const std::optional<Checkpoint>& checkpoint) {
  Facts facts = options.quiet ? Facts{} : describe(scene.setup);
  if (!options.quiet || options.placement.backend == "auto") {
    facts.emplace_back("Back end", chosen.description);
  }
  if (!options.quiet || !options.out) facts.emplace_back("Folder", folder.path().string());
  if (!options.quiet && checkpoint) {
    facts.emplace_back("Resumed", fmt::format("at t = {:g}, step {}", checkpoint->time(),
                                              format_count(checkpoint->step())));
  }
  if (folder.moved_input()) {
    facts.emplace_back("Input", "kept as " + folder.moved_input()->string());
  }
  print_note(options.quiet
                 ? format_facts(facts)
                 : fmt::format("{}\n{}\n", bold(stderr, title_of(scene)), format_facts(facts)));
}

/// A line that says where it is, if there is one.
std::string mention_report(const std::filesystem::path& folder) {
  const auto report = find_report(folder);
  return report ? fmt::format("For a browser, there is {}\n", report->string()) : "";
}

Summary execute(Run& run, const RunOptions& options, const Scene& scene,
                const std::filesystem::path& folder) {
  Console console(scene.setup, options.quiet);
  try {
    return run.execute(folder, console);
  } catch (const Diverged& error) {
    throw Diverged(fmt::format("{}\n{}The results up to then are in {}", error.what(),
                               mention_report(folder), folder.string()));
  }
}

/// What is doubtful about it joins the scene's warnings.
std::optional<Checkpoint> find_start(const RunOptions& options, Scene& scene) {
  if (!options.resume || !options.out) return std::nullopt;
  return checkpoint_to_resume(*options.out, scene, [&](const std::string& warning) {
    print_warning(warning);
    scene.warnings.push_back(warning);
  });
}

int run_scene(const RunOptions& options, Scene& scene, Stopwatch since) {
  const ChosenPlacement chosen = choose_placement(options.placement);
  require_memory(scene.setup, chosen.placement);
  std::optional<Checkpoint> checkpoint = find_start(options, scene);
  const auto simulation = checkpoint ? checkpoint->restore(scene, chosen.placement)
                                     : Simulation::create(scene.setup, chosen.placement);
  Run run(scene, *simulation, chosen.placement, since);
  if (checkpoint) run.resume(*checkpoint);

  // Up to here nothing is on disk, so a signal may end the program in the usual way.
  catch_stop_signals();
  const ResultsFolder folder = claim_folder(options, scene, checkpoint.has_value());
  announce(options, scene, chosen, folder, checkpoint);
  checkpoint.reset();  // it is as large as the flow
  const Summary summary = execute(run, options, scene, folder.path());

  const bool interrupted = summary.status == RunStatus::interrupted;
  if (!options.quiet) {
    const std::string text =
        fmt::format("{}\n{}\n{}Results are in {}\n", bold(stdout, format_outcome(summary)),
                    format_findings(summary.findings), mention_report(folder.path()),
                    bold(stdout, folder.path().string()));
    try {
      print_result(text);
    } catch (const ResourceError&) {
      if (!interrupted) throw;  // what stopped the run may have taken its terminal too
    }
  }
  if (interrupted && !options.quiet) {
    print_note(
        fmt::format("To go on, run it again with --resume and -o {}\n", folder.path().string()));
  }
  return interrupted ? exit_status::signal_base + stop_signal() : exit_status::done;
}

}  // namespace

int run_command(const RunOptions& options) {
  const Stopwatch since;
  Scene scene = open_scene(options.scene);
  return locating_faults(scene, [&] { return run_scene(options, scene, since); });
}

}  // namespace eddyline
