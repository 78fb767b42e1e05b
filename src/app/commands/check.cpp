// `eddyline check`: finds a scene's faults and says what a run would take.

#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "app/commands/commands.hpp"
#include "app/describe.hpp"
#include "app/terminal.hpp"
#include "output/layout.hpp"
#include "output/png.hpp"
#include "output/video/ffmpeg.hpp"
#include "render/preview.hpp"
#include "run/check/blockage.hpp"
#include "run/check/disk_budget.hpp"
#include "run/check/forecast.hpp"
#include "run/check/memory_budget.hpp"
#include "run/check/result_warnings.hpp"
#include "run/quantities/step_quantity.hpp"
#include "run/run.hpp"
#include "run/units.hpp"
#include "storage/file.hpp"

namespace eddyline {
namespace {

/// Up to here a CPU sets the simulation up in a few seconds.
constexpr std::int64_t most_cells_built = 4'200'000;

/// Prepares a run as `run` does, which brings out the faults that show only on the grid.
double longest_step_on_grid(const Scene& scene, const Placement& placement) {
  const auto simulation = Simulation::create(scene.setup, placement);
  const Run run(scene, *simulation, placement);
  return simulation->step_limit();
}

std::string describe_memory(const MemoryBudget& needed) {
  if (needed.gpu == 0) return "about " + format_bytes(needed.host);
  std::string text = fmt::format("about {} on the GPU", format_bytes(needed.gpu));
  if (needed.host > 0) text += fmt::format(" and {} on the host", format_bytes(needed.host));
  return text;
}

std::string describe_steps(const TimeSetup& time, const StepForecast& forecast) {
  constexpr double most_spelled_out = 1e12;
  // An automatic step follows the flow, so two digits are all that a forecast is worth.
  const double unit =
      time.step ? 1 : std::pow(10, std::max(0.0, std::floor(std::log10(forecast.steps)) - 1));
  const double steps = std::round(forecast.steps / unit) * unit;
  return fmt::format("{}{}{}, with dt {} {:.2g}", time.step ? "" : "about ",
                     steps < most_spelled_out ? format_count(static_cast<std::int64_t>(steps))
                                              : fmt::format("{:.2g}", steps),
                     time.steady_tolerance ? " at most" : "", time.step ? "=" : "near",
                     forecast.dt);
}

std::string describe_local_steps(double steps, const StepForecast& in_time) {
  return fmt::format(
      "about {} local ones to the steady state\nif it has none, it goes on with dt near {:.2g}",
      format_rounded(steps), in_time.dt);
}

void write_preview(const Scene& scene, const std::filesystem::path& scene_file,
                   const std::filesystem::path& path) {
  for (const std::filesystem::path& input : files_read_by(scene, scene_file)) {
    if (!would_replace(path, input)) continue;
    throw InputError(fmt::format(
        "--preview {}: the scene is read from that file; choose another name", path.string()));
  }
  if (path.has_parent_path()) make_folders(path.parent_path());
  write_whole(path, encode_png(draw_preview(scene.setup)));
}

int check_scene(const CheckOptions& options, const Scene& scene, const ChosenPlacement& chosen) {
  const Setup& setup = scene.setup;
  layout::outputs_of(setup);  // refuses names that are not fit for files
  check_results(setup);
  for (const FrameSequence& sequence : setup.frames) {
    if (sequence.video) find_ffmpeg(sequence.video->format);  // also where no run is prepared
  }
  // It comes first, since it may show why the grid cannot be built.
  if (options.preview) write_preview(scene, options.scene.scene, *options.preview);
  const MemoryBudget needed = memory_needed(setup, chosen.placement.backend);
  const auto shortage = memory_shortage(setup, needed, memory_available(chosen.placement));
  // A scene is often checked on a smaller machine than the one that will run it.
  if (shortage) print_warning("too large for this machine: " + *shortage);

  const bool build = !shortage && setup.flow.grid.extent().count() <= most_cells_built;
  const double step = build ? longest_step_on_grid(scene, chosen.placement) : guess_step(setup);

  for (const ResultWarning& warning : result_warnings(setup)) print_warning(warning.text);
  const std::optional<Blockage> blockage = blockage_of(setup.flow);

  const DiskBudget output = disk_needed(setup, step);
  if (const auto warning = disk_shortage(output, free_disk_space("out"))) print_warning(*warning);

  Facts facts = describe(setup);
  if (blockage) facts.emplace_back("Blockage", blockage->description());
  const StepForecast forecast = forecast_steps(setup, step);
  const std::optional<double> local = forecast_local_steps(setup);
  facts.emplace_back("Steps", local ? describe_local_steps(*local, forecast)
                                    : describe_steps(setup.flow.time, forecast));
  facts.emplace_back("Memory", describe_memory(needed));
  facts.emplace_back("Disk", "about " + format_bytes(output.total()));
  facts.emplace_back("Back end", chosen.description);
  if (options.preview)
    facts.emplace_back("Preview", fmt::format("{}\n{}", *options.preview, preview_legend));
  print_result(fmt::format(
      "{}\n{}\n{}\n", bold(stdout, title_of(scene)), format_facts(facts),
      build ? "The scene is valid."
            : "The scene reads correctly. Its grid is too large to build for a check, so faults\n"
              "that show only on the grid were not looked for; a coarser one will show most."));
  return exit_status::done;
}

}  // namespace

int check_command(const CheckOptions& options) {
  const Scene scene = open_scene(options.scene);
  const ChosenPlacement chosen = choose_placement(options.placement);
  return locating_faults(scene, [&] { return check_scene(options, scene, chosen); });
}

}  // namespace eddyline
