#include "app/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "app/commands/commands.hpp"
#include "app/option_grammar.hpp"
#include "app/terminal.hpp"
#include "compute/errors.hpp"
#include "output/summary.hpp"

namespace eddyline {
namespace {

CLI::App* add_run(CLI::App& app, RunOptions& options) {
  CLI::App* command = app.add_subcommand("run", "Simulate a scene and write its results");
  add_scene(*command, options.scene);
  add_destination(*command, options.destination, "<scene>",
                  "Go on from the last checkpoint in DIR, or start if it has none");
  add_placement(*command, options.placement);
  add_no_graph(*command, options.placement);
  command->add_flag("--quiet", options.quiet, "No progress bar and no closing table");
  return command;
}

void add_study(CLI::App& command, ConvergencePlan& plan) {
  add_value(command, "--grids", "N", plan.grids, "How many, from the scene's own on (default: 3)")
      ->transform(whole_number(3, 20));
  add_value(command, "--ratio", "R", plan.ratio,
            "By which cells shrink from each to the next (default: 2)")
      ->transform(number_between(1.2, 4));
  add_value(command, "--target", "X%", plan.target, "Add grids until the uncertainty is below this")
      ->transform(number_between(1e-6, 100, "%", 0.01));
  add_repeatable(command, "--of", "PATH", plan.judged,
                 "A number of the summary to judge, such as bodies.wing.cl.max");
  command.add_flag("--fresh", plan.fresh, "Start each grid from the scene's initial state");
}

CLI::App* add_sweep(CLI::App& app, SweepOptions& options) {
  CLI::App* command = app.add_subcommand("sweep", "Run a scene for many values of its keys");
  add_scene(*command, options.scene);
  add_repeatable(*command, "--vary", "KEY=VALUES", options.variations,
                 "A list such as Re=50,100 or a range such as 'alpha=-4 to 12 by 2'");
  add_value(*command, "--cases", "FILE.csv", options.cases,
            "A CSV file with keys at its head, and a row for each case")
      ->check(not_empty());
  CLI::Option* converge = command->add_flag("--converge", options.converges,
                                            "Make each case a grid study, with these options:");
  const std::size_t known = command->get_options().size();
  add_study(*command, options.study);
  const std::vector<CLI::Option*> all = command->get_options();
  for (CLI::Option* option : std::span(all).subspan(known)) option->needs(converge);
  add_destination(*command, options.destination, "<scene>-sweep",
                  "Skip the cases in DIR that are done, and go on with the rest");
  add_value(*command, "--shard", "K/N", options.shard,
            "Run every N-th case from the K-th on, as in a job array")
      ->needs("--out")
      ->excludes("--overwrite");
  add_value(*command, "--jobs", "N", options.jobs,
            "The most cases at once on the CPU, or on each GPU")
      ->transform(whole_number(1, most_threads));
  add_placement(*command, options.placement);
  command->get_option("--device")->description("Only this GPU (default: all)");
  command->add_flag("--quiet", options.quiet, "Tell only of failures and warnings");
  command->footer("With several --vary, or with --cases too, it runs every combination.");
  return command;
}

CLI::App* add_converge(CLI::App& app, ConvergeOptions& options) {
  CLI::App* command = app.add_subcommand(
      "converge", "Run a scene on finer and finer grids, and estimate its errors");
  add_scene(*command, options.scene);
  add_study(*command, options.plan);
  add_destination(*command, options.destination, "<scene>-converge",
                  "Keep the grids in DIR, and go on");
  add_placement(*command, options.placement);
  command->add_flag("--quiet", options.quiet, "No progress and no closing table");
  return command;
}

CLI::App* add_validate(CLI::App& app, ValidateOptions& options) {
  CLI::App* command = app.add_subcommand("validate", "Compute published benchmarks, and compare");
  add_value(*command, "CASE", "", options.cases, "Only these (default: all)");
  command->add_flag("--quick", options.quick, "Some of them on coarse grids, for a CPU");
  add_destination(*command, options.destination, "validation", "Keep the runs in DIR, and go on");
  add_placement(*command, options.placement);
  command->add_flag("--quiet", options.quiet, "No progress bar");
  return command;
}

CLI::App* add_render(CLI::App& app, RenderOptions& options) {
  CLI::App* command =
      app.add_subcommand("render", "Draw frames or video from a run's saved fields");
  RedrawRequest& request = options.request;
  add_value(*command, "DIR", "", request.folder, "The results folder of a run that saved fields")
      ->required()
      ->check(not_empty());
  const auto add_key = [&](const char* name, std::optional<std::string>& value, const char* kind,
                           const char* help) {
    add_value(*command, name, kind, value, help)->check(not_empty());
  };
  add_key("--field", request.field, "NAME", "Draw only this, such as speed or pressure");
  command->add_flag("--mean", request.mean, "Draw only the average over the statistics window");
  add_key("--video", request.video, "NAME",
          "Make only this .mp4, .webm or .gif, in the new folder");
  add_key("--fps", request.fps, "N", "Frames in a second of video");
  add_key("--width", request.width, "PIXELS", "The width of the pictures");
  add_key("--every", request.every, "TIME", "Draw a saved field only this often");
  add_key("--from", request.from, "TIME", "Draw none before this");
  add_repeatable(*command, "--set", "KEY=VALUE", request.overrides,
                 "Override output.frames, output.video or a key in them");
  CLI::Option* out = add_value(*command, "-o,--out", "OUT", options.out,
                               "The folder for the pictures (default: DIR/render)")
                         ->check(not_empty());
  command->add_flag("--overwrite", options.overwrite, "Replace earlier pictures in OUT")
      ->needs(out);
  add_placement(*command, options.placement);
  command->add_flag("--quiet", options.quiet, "No progress bar and no closing list");
  command->footer("With no options, it draws the scene's own frames and videos.");
  return command;
}

CLI::App* add_view(CLI::App& app, ViewOptions& options) {
  CLI::App* command = app.add_subcommand("view", "Play with a scene in a window");
  add_scene(*command, options.scene, false);
  command->get_option("--set")->needs("SCENE");
  command->get_option("--precision")->needs("SCENE");
  add_placement(*command, options.placement);
  command->get_option("--threads")->description("CPU threads (default: all but one)");
  add_no_graph(*command, options.placement);
  command->add_flag("--paused", options.paused, "Wait before the first step")->needs("SCENE");
  command->footer(
      "SCENE may also be a checkpoint (.h5) or a results folder, to go on from.\n"
      "With no SCENE, a gallery of the bundled ones opens.");
  return command;
}

CLI::App* add_check(CLI::App& app, CheckOptions& options) {
  CLI::App* command = app.add_subcommand("check", "Validate a scene and say what a run would take");
  add_scene(*command, options.scene);
  add_value(*command, "--preview", "FILE.png", options.preview,
            "Draw the grid, the bodies and the boundaries")
      ->check(png_name());
  add_placement(*command, options.placement);
  return command;
}

CLI::App* add_scenes(CLI::App& app, std::optional<std::string>& name) {
  CLI::App* command = app.add_subcommand("scenes", "List the bundled scenes, or print one");
  add_value(*command, "NAME", "", name, "The scene to print")->check(not_empty());
  return command;
}

CLI::App* add_bench(CLI::App& app, BenchOptions& options) {
  CLI::App* command = app.add_subcommand("bench", "Measure the solver's speed on this machine");
  add_value(*command, "CASE", "", options.cases,
            fmt::format("Any of {} (default: 2d2, fast, and on a GPU large)",
                        fmt::join(bench_cases(), ", ")))
      ->transform(one_of(bench_cases()));
  add_value(*command, "--json", "FILE", options.json, "Write the figures to FILE too");
  add_precision(*command, options.precision, "Default: single");
  add_placement(*command, options.placement);
  add_no_graph(*command, options.placement);
  command->add_flag("--quiet", options.quiet, "No progress bar");
  return command;
}

[[noreturn]] void refuse(const CLI::App& app, const CLI::ParseError& error) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  const std::vector<std::string> unknown = app.remaining(true);
  const std::string help = chosen.empty() ? "--help" : chosen.front()->get_name() + " --help";
  std::string fault = error.what();
  if (!unknown.empty()) {
    const std::string& word = unknown.front();
    const char* kind = chosen.empty() ? "unknown command" : "unexpected argument";
    fault = fmt::format("{} '{}'", word.starts_with('-') ? "unknown option" : kind, word);
  }
  throw InputError(fmt::format("{}; see '{} {}'", fault, app.get_name(), help));
}

/// Returns the exit status if help or the version was all that was asked for.
std::optional<int> parse(CLI::App& app, int argc, const char* const* argv) {
  try {
    app.parse(argc, argv);
    return std::nullopt;
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    refuse(app, error);
  }
}

}  // namespace

std::optional<ViewOptions> read_view_options(int argc, const char* const* argv) {
  CLI::App app("", "eddyline");
  ViewOptions options;
  add_view(app, options);
  std::vector<const char*> words{"eddyline", "view"};
  words.insert(words.end(), argv + 1, argv + argc);
  if (parse(app, static_cast<int>(words.size()), words.data())) return std::nullopt;
  return options;
}

std::optional<SweepOptions> read_sweep_options(int argc, const char* const* argv) {
  CLI::App app("Shares the cases of a sweep among the ranks of an MPI job.", "eddyline-mpi");
  app.set_version_flag("--version", fmt::format("eddyline {}", version()));
  app.require_subcommand(1);
  SweepOptions options;
  add_sweep(app, options);
  if (parse(app, argc, argv)) return std::nullopt;
  return options;
}

int run_command_line(int argc, const char* const* argv) {
  CLI::App app("Eddyline simulates two-dimensional incompressible flow.", "eddyline");
  app.set_version_flag("--version", fmt::format("eddyline {}", version()));
  app.require_subcommand(0, 1);

  std::vector<std::pair<const CLI::App*, std::function<int()>>> commands;
  const auto add = [&]<class Options>(CLI::App* (*declare)(CLI::App&, Options&), auto execute) {
    const auto options = std::make_shared<Options>();
    commands.emplace_back(declare(app, *options), [=]() -> int { return execute(*options); });
  };
  const auto add_plain = [&](const char* name, const char* help, int (*execute)()) {
    commands.emplace_back(app.add_subcommand(name, help), execute);
  };
  Communicator alone;
  add(add_view, [&](const ViewOptions&) -> int { view_command({argv + 2, argv + argc}); });
  add(add_run, run_command);
  add(add_sweep, [&](const SweepOptions& options) { return sweep_command(options, alone); });
  add(add_converge, converge_command);
  add(add_validate, validate_command);
  add(add_render, render_command);
  add(add_check, check_command);
  add(add_scenes, scenes_command);
  add_plain("schema", "Print the JSON Schema of scenes", schema_command);
  add(add_bench, bench_command);
  add_plain("info", "Show the version, back ends and devices", info_command);
  app.footer("To start: eddyline view, or with no display: eddyline run vortex-street");

  if (const std::optional<int> status = parse(app, argc, argv)) return *status;
  for (const auto& [command, execute] : commands) {
    if (*command) return execute();
  }
  print_note(app.help());
  return exit_status::bad_input;
}

}  // namespace eddyline
