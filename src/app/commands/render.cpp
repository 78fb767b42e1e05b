// `eddyline render`: new frames or video from the fields that a run saved.

#include <fmt/format.h>

#include <filesystem>

#include "app/commands/commands.hpp"
#include "app/describe.hpp"
#include "app/progress_bar.hpp"
#include "app/signals.hpp"
#include "app/terminal.hpp"
#include "output/layout.hpp"
#include "output/results_folder.hpp"
#include "run/redraw/redraw.hpp"
#include "run/units.hpp"

namespace eddyline {
namespace {

class RedrawConsole final : public Interruptible<RedrawObserver> {
 public:
  RedrawConsole(std::size_t files, bool quiet) : files_(files), bar_(!quiet) {}

  void advanced(std::size_t files, double time) override {
    if (!bar_.due()) return;
    bar_.draw(static_cast<double>(files) / static_cast<double>(files_),
              fmt::format("t = {:#.4g}  field {} of {}", time, files, files_));
  }

  void warned(const std::string& warning) override {
    bar_.wipe();
    print_warning(warning);
  }

 private:
  std::size_t files_;
  ProgressBar bar_;
};

ResultsFolder claim_folder(const RenderOptions& options, const RedrawPlan& plan,
                           const Manifest& outputs) {
  if (!options.out) {
    try {
      return ResultsFolder::claim_new(plan.folder / "render", outputs, {});
    } catch (const ResourceError& error) {
      throw ResourceError(fmt::format("{}; choose another folder with --out", error.what()));
    }
  }
  if (ResultsFolder::belongs_to_a_run(*options.out)) {
    throw InputError(fmt::format(
        "'{}' holds the results of a run, which render never replaces; choose another folder, such "
        "as '{}'",
        *options.out, (std::filesystem::path(*options.out) / "render").string()));
  }
  return ResultsFolder::claim(*options.out, options.overwrite, outputs, {});
}

/// When quiet, it still tells what the program chose by itself.
void announce(const RenderOptions& options, const RedrawPlan& plan, const ChosenPlacement& chosen,
              const ResultsFolder& folder) {
  Facts facts;
  if (!options.quiet) {
    facts.emplace_back("Fields", format_count(std::ssize(plan.files), "file") +
                                     (plan.mean_file ? ", and the mean" : ""));
  }
  if (!options.quiet || options.placement.backend == "auto") {
    facts.emplace_back("Back end", chosen.description);
  }
  if (!options.quiet || !options.out) facts.emplace_back("Folder", folder.path().string());
  print_note(options.quiet ? format_facts(facts)
                           : fmt::format("{}\n{}\n", bold(stderr, title_of(plan.scene)),
                                         format_facts(facts)));
}

std::string list_of_work(const Redraw& redraw, const Setup& setup,
                         const std::filesystem::path& folder) {
  std::string text;
  for (std::size_t n = 0; n < setup.frames.size(); ++n) {
    const FrameSequence& sequence = setup.frames[n];
    const std::filesystem::path place =
        sequence.video ? layout::video(*sequence.video) : layout::frames(sequence).folder;
    text += fmt::format("  {} in {}\n", format_count(redraw.drawn(n), "frame"),
                        bold(stdout, (folder / place).string()));
  }
  return text;
}

int render_plan(const RenderOptions& options, const RedrawPlan& plan, Stopwatch since) {
  const ChosenPlacement chosen = choose_placement(options.placement);
  Redraw redraw(plan, chosen.placement);

  // Up to here nothing is on disk, so a signal may end the program in the usual way.
  catch_stop_signals();
  const ResultsFolder folder = claim_folder(options, plan, redraw.outputs());
  announce(options, plan, chosen, folder);
  const bool is_whole = [&] {
    RedrawConsole console(plan.files.size(), options.quiet);
    return redraw.execute(folder.path(), console);
  }();

  try {
    if (!options.quiet) {
      const std::string outcome = fmt::format("{} {}", is_whole ? "Drawn in" : "Interrupted after",
                                              format_duration(since.seconds()));
      print_result(fmt::format("{}\n{}", bold(stdout, outcome),
                               list_of_work(redraw, plan.scene.setup, folder.path())));
    }
  } catch (const ResourceError&) {
    if (is_whole) throw;  // what stopped it may have taken its terminal too
  }
  return is_whole ? exit_status::done : exit_status::signal_base + stop_signal();
}

}  // namespace

int render_command(const RenderOptions& options) {
  const Stopwatch since;
  const RedrawPlan plan = plan_redraw(options.request);
  for (const std::string& warning : plan.warnings) print_warning(warning);
  return locating_faults(plan.scene, [&] { return render_plan(options, plan, since); });
}

}  // namespace eddyline
