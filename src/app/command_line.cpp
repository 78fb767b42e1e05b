#include "app/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <string>
#include <vector>

#include "app/commands.hpp"
#include "app/terminal.hpp"
#include "compute/errors.hpp"
#include "output/summary.hpp"

namespace eddyline {
namespace {

constexpr int most_threads = 1024;
constexpr int last_device = 1023;

/// Accepts one of `words`, in any letter case.
CLI::Validator one_of(const std::vector<std::string>& words) {
  const auto check = [words](std::string& word) {
    const std::string lower = CLI::detail::to_lower(word);
    if (std::ranges::find(words, lower) == words.end()) {
      return fmt::format("'{}' is not one of {}", word, fmt::join(words, ", "));
    }
    word = lower;
    return std::string();
  };
  return {check, ""};
}

/// Accepts decimal digits only, where CLI11 by itself would read 010 as eight.
CLI::Validator whole_number(int low, int high) {
  const auto check = [low, high](std::string& text) {
    int number = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    if (error != std::errc() || stop != end || number < low || number > high) {
      return fmt::format("'{}' is not a whole number from {} to {}", text, low, high);
    }
    text = std::to_string(number);
    return std::string();
  };
  return {check, ""};
}

/// An empty name is most often a shell variable that was not set.
CLI::Validator not_empty() {
  return {[](const std::string& text) { return std::string(text.empty() ? "it is empty" : ""); },
          ""};
}

/// So that a slip of the hand cannot put a picture in the place of a scene.
CLI::Validator png_name() {
  const auto check = [](const std::string& name) {
    return CLI::detail::to_lower(name).ends_with(".png")
               ? std::string()
               : fmt::format("'{}' does not end in .png", name);
  };
  return {check, ""};
}

void add_precision(CLI::App& command, std::string& precision, const std::string& help) {
  command.add_option("--precision", precision, help)
      ->type_name("single|double")
      ->transform(one_of({"single", "double"}));
}

void add_set(CLI::App& command, std::vector<std::string>& overrides, const std::string& help) {
  command.add_option("--set", overrides, help)
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->expected(1);
}

void add_scene(CLI::App& command, SceneOptions& options, bool required = true) {
  command.add_option("SCENE", options.scene, "A YAML file, or the name of a bundled scene")
      ->type_name("")
      ->required(required)
      ->check(not_empty());
  add_set(command, options.overrides, "Override a parameter or a dotted key; repeatable");
  add_precision(command, options.precision, "Override solver.precision");
}

void add_placement(CLI::App& command, PlacementOptions& options) {
  command
      .add_option("--backend", options.backend, "auto, the default, takes a GPU if there is one")
      ->type_name("auto|cuda|cpu")
      ->transform(one_of({"auto", "cuda", "cpu"}));
  command.add_option("--threads", options.threads, "CPU threads (default: all)")
      ->type_name("N")
      ->transform(whole_number(1, most_threads));
  command.add_option("--device", options.device, "Which GPU, as `eddyline info` numbers them")
      ->type_name("N")
      ->transform(whole_number(0, last_device));
}

void add_no_graph(CLI::App& command, PlacementOptions& options) {
  command.add_flag("--no-graph", options.no_graph, "Launch GPU kernels one by one, for profilers");
}

CLI::App* add_run(CLI::App& app, RunOptions& options) {
  CLI::App* command = app.add_subcommand("run", "Simulate a scene and write its results");
  add_scene(*command, options.scene);
  CLI::Option* out =
      command->add_option("-o,--out", options.out, "The results folder (default: out/<scene>)")
          ->type_name("DIR")
          ->check(not_empty());
  CLI::Option* overwrite =
      command->add_flag("--overwrite", options.overwrite, "Replace earlier results in DIR")
          ->needs(out);
  command
      ->add_flag("--resume", options.resume,
                 "Go on from the last checkpoint in DIR, or start if it has none")
      ->needs(out)
      ->excludes(overwrite);
  add_placement(*command, options.placement);
  add_no_graph(*command, options.placement);
  command->add_flag("--quiet", options.quiet, "No progress bar and no closing table");
  return command;
}

CLI::App* add_render(CLI::App& app, RenderOptions& options) {
  CLI::App* command =
      app.add_subcommand("render", "Draw frames or video from a run's saved fields");
  RedrawRequest& request = options.request;
  command->add_option("DIR", request.folder, "The results folder of a run that saved fields")
      ->type_name("")
      ->required()
      ->check(not_empty());
  const auto add_key = [&](const char* name, std::optional<std::string>& value, const char* kind,
                           const char* help) {
    command->add_option(name, value, help)->type_name(kind)->check(not_empty());
  };
  add_key("--field", request.field, "NAME", "Draw only this, such as speed or pressure");
  command->add_flag("--mean", request.mean, "Draw only the average over the statistics window");
  add_key("--video", request.video, "NAME",
          "Make only this .mp4, .webm or .gif, in the new folder");
  add_key("--fps", request.fps, "N", "Frames in a second of video");
  add_key("--width", request.width, "PIXELS", "The width of the pictures");
  add_key("--every", request.every, "TIME", "Draw a saved field only this often");
  add_key("--from", request.from, "TIME", "Draw none before this");
  add_set(*command, request.overrides,
          "Override output.frames, output.video or a key in them; repeatable");
  CLI::Option* out =
      command
          ->add_option("-o,--out", options.out, "The folder for the pictures (default: DIR/render)")
          ->type_name("OUT")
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
  command->add_option("--preview", options.preview, "Draw the grid, the bodies and the boundaries")
      ->type_name("FILE.png")
      ->check(png_name());
  add_placement(*command, options.placement);
  return command;
}

CLI::App* add_scenes(CLI::App& app, std::optional<std::string>& name) {
  CLI::App* command = app.add_subcommand("scenes", "List the bundled scenes, or print one");
  command->add_option("NAME", name, "The scene to print")->type_name("")->check(not_empty());
  return command;
}

CLI::App* add_bench(CLI::App& app, BenchOptions& options) {
  CLI::App* command = app.add_subcommand("bench", "Measure the solver's speed on this machine");
  command
      ->add_option("CASE", options.cases,
                   "2d2, large, motion, geometry or frames (default: 2d2, and large on a GPU)")
      ->type_name("")
      ->transform(one_of(bench_cases()));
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
  throw InputError(fmt::format("{}; see 'eddyline {}'", fault, help));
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

int run_command_line(int argc, const char* const* argv) {
  CLI::App app("Eddyline simulates two-dimensional incompressible flow.", "eddyline");
  app.set_version_flag("--version", fmt::format("eddyline {}", version()));
  app.require_subcommand(0, 1);

  ViewOptions view_options;
  RunOptions run_options;
  RenderOptions render_options;
  CheckOptions check_options;
  BenchOptions bench_options;
  std::optional<std::string> scene_name;
  const CLI::App* view = add_view(app, view_options);
  const CLI::App* run = add_run(app, run_options);
  const CLI::App* render = add_render(app, render_options);
  const CLI::App* check = add_check(app, check_options);
  const CLI::App* scenes = add_scenes(app, scene_name);
  const CLI::App* bench = add_bench(app, bench_options);
  const CLI::App* info = app.add_subcommand("info", "Show the version, back ends and devices");
  app.footer("To start: eddyline view, or with no display: eddyline run vortex-street");

  if (const std::optional<int> status = parse(app, argc, argv)) return *status;
  if (*view) view_command({argv + 2, argv + argc});
  if (*run) return run_command(run_options);
  if (*render) return render_command(render_options);
  if (*check) return check_command(check_options);
  if (*scenes) return scenes_command(scene_name);
  if (*bench) return bench_command(bench_options);
  if (*info) return info_command();
  print_note(app.help());
  return exit_status::bad_input;
}

}  // namespace eddyline
