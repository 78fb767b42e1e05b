// `eddyline run`: a headless run, with progress on the way and a table at the end.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "app/closing_table.hpp"
#include "app/commands/commands.hpp"
#include "app/describe.hpp"
#include "app/progress_bar.hpp"
#include "app/signals.hpp"
#include "app/terminal.hpp"
#include "run/folder_run.hpp"
#include "run/report/report.hpp"
#include "run/units.hpp"
#include "setup/derived/setup_sequence.hpp"

namespace eddyline {
namespace {

class Console final : public Interruptible<RunObserver> {
 public:
  Console(const Setup& setup, bool quiet)
      : end_(SetupSequence(setup).end),
        may_end_early_(setup.flow.time.steady_tolerance.has_value()),
        has_open_end_(setup.has_open_end),
        bar_(!quiet) {}

  void stepped(const StepReport& report) override {
    if (!bar_.due()) return;
    const std::string detail =
        fmt::format("t = {:#.4g}  step {}", report.time, format_count(report.step));
    if (has_open_end_) {
      bar_.draw(detail);
    } else {
      bar_.draw(std::min(report.time / end_, 1.0), detail, may_end_early_);
    }
  }

  void warned(const std::string& warning) override {
    bar_.wipe();
    print_warning(warning);
  }

 private:
  double end_;
  bool may_end_early_;
  bool has_open_end_;
  ProgressBar bar_;
};

/// A quiet run still tells what the program chose by itself.
void announce(const RunOptions& options, const Scene& scene, const ChosenPlacement& chosen,
              const ResultsFolder& folder, const StepReport* resumed_at) {
  Facts facts = options.quiet ? Facts{} : describe(scene.setup);
  if (!options.quiet || options.placement.backend == "auto") {
    facts.emplace_back("Back end", chosen.description);
  }
  if (!options.quiet || !options.destination.folder)
    facts.emplace_back("Folder", folder.path().string());
  if (!options.quiet && resumed_at != nullptr) {
    facts.emplace_back("Resumed", fmt::format("at t = {:g}, step {}", resumed_at->time,
                                              format_count(resumed_at->step)));
  }
  if (folder.moved_input()) {
    facts.emplace_back("Input", "kept as " + folder.moved_input()->string());
  }
  print_note(options.quiet
                 ? format_facts(facts)
                 : fmt::format("{}\n{}\n", bold(stderr, title_of(scene)), format_facts(facts)));
}

Summary execute(FolderRun& run, const RunOptions& options, const Scene& scene,
                const std::filesystem::path& folder) {
  Console console(scene.setup, options.quiet);
  try {
    return run.execute(console);
  } catch (const Diverged& error) {
    throw Diverged(fmt::format("{}\n{}The results up to then are in {}", error.what(),
                               mention_report(folder), folder.string()));
  }
}

int run_scene(const RunOptions& options, Scene& scene, Stopwatch since) {
  const ChosenPlacement chosen = choose_placement(options.placement);
  FolderRun run(scene, chosen.placement, options.destination, print_warning, since);

  // Up to here nothing is on disk, so a signal may end the program in the usual way.
  catch_stop_signals();
  const ResultsFolder& folder =
      run.claim(options.scene.scene, !overrides_of(options.scene).empty());
  announce(options, scene, chosen, folder, run.resumed_at());
  if (const auto warning = run.disk_warning()) print_warning(*warning);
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
  if (interrupted && !options.quiet) print_how_to_resume(folder.path());
  return interrupted ? exit_status::signal_base + stop_signal() : exit_status::done;
}

}  // namespace

int run_command(const RunOptions& options) {
  const Stopwatch since;
  Scene scene = open_scene(options.scene);
  return locating_faults(scene, [&] { return run_scene(options, scene, since); });
}

}  // namespace eddyline
