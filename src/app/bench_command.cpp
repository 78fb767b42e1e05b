// `eddyline bench`: the solver's speed on this machine, beside the accuracy that it was had at.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <string_view>

#include "app/commands.hpp"
#include "app/progress_bar.hpp"
#include "app/terminal.hpp"
#include "app/text_table.hpp"
#include "output/encoding_queue.hpp"
#include "output/summary.hpp"
#include "study/benchmarks.hpp"
#include "study/frame_benchmark.hpp"
#include "study/geometry_benchmark.hpp"
#include "study/units.hpp"

namespace eddyline {
namespace {

struct Bench {
  Placement placement;
  Precision precision = Precision::single_precision;
  double bandwidth = 0;
};

void add_solver_facts(Facts& facts, const Timing& timing, const Bench& bench) {
  facts.emplace_back("Multigrid", fmt::format("{:.2f} cycles a stage", timing.cycles_per_stage()));
  facts.emplace_back("Divergence", fmt::format("{:.2e} at most", timing.max_divergence));
  facts.emplace_back("Copy bandwidth", fmt::format("{:.1f} GB/s", bench.bandwidth / 1e9));
}

std::string format_shedding(const std::optional<Shedding>& shedding) {
  if (!shedding) return "  The lift did not oscillate.\n";
  const auto row = [&](const char* label, double Shedding::* quantity) {
    const double computed = *shedding.*quantity;
    const double published = published_shedding.*quantity;
    return TextRow{label, fmt::format("{:.5f}", computed), fmt::format("{:.5f}", published),
                   fmt::format("{:+.2f}%", 100 * (computed / published - 1))};
  };
  return format_table({{"Last lift period", "computed", "published", "error"},
                       row("largest Cd", &Shedding::max_cd),
                       row("largest Cl", &Shedding::max_cl),
                       row("Strouhal number", &Shedding::strouhal)},
                      1);
}

std::string bench_2d2(const Bench& bench, const BenchmarkProgress& progress) {
  const SheddingBenchmark result =
      run_shedding_benchmark(bench.placement, bench.precision, progress);
  const Timing& timing = result.timing;
  Facts facts{
      {"Stepping", fmt::format("{:.3f} s", timing.seconds)},
      {"Steps", fmt::format("{}, at {:.1f} microseconds each", format_count(timing.steps),
                            timing.seconds_per_step() * 1e6)},
  };
  add_solver_facts(facts, timing, bench);
  return fmt::format(": Schäfer-Turek 2D-2 on {} x {} cells, to t = {:g}\n{}\n{}", timing.cells.nx,
                     timing.cells.ny, result.end, format_facts(facts),
                     format_shedding(result.shedding));
}

std::string bench_large(const Bench& bench, const BenchmarkProgress& progress) {
  const LargeBenchmark result = run_large_benchmark(bench.placement, bench.precision, progress);
  const Timing& timing = result.timing;
  const auto cells = static_cast<double>(timing.cells.count());
  const double cost = timing.seconds_per_step() / cells;
  Facts facts{
      {"Stepping",
       fmt::format("{:.3f} s for {}, after {}", timing.seconds, format_count(timing.steps, "step"),
                   format_count(result.warm_up_steps))},
      {"Cost", fmt::format("{:.4f} ns per cell and step, the time to move {:.0f} bytes", cost * 1e9,
                           cost * bench.bandwidth)},
  };
  if (result.gpu_bytes) {
    facts.emplace_back("GPU memory",
                       fmt::format("{:.1f} bytes per cell, {} in all", *result.gpu_bytes / cells,
                                   format_bytes(*result.gpu_bytes)));
  }
  add_solver_facts(facts, timing, bench);
  return fmt::format(": the 2D-2 channel on {} x {} cells, at Re 1000\n{}", timing.cells.nx,
                     timing.cells.ny, format_facts(facts));
}

std::string bench_motion(const Bench& bench, const BenchmarkProgress& progress) {
  const int rows = bench.placement.backend == BackendKind::cuda ? 1024 : 256;
  const auto [fixed, moving] =
      run_motion_benchmark(bench.placement, bench.precision, rows, progress);
  const auto row = [&](const char* label, const Timing& timing) {
    return TextRow{label, format_count(timing.steps),
                   fmt::format("{:.1f}", timing.seconds_per_step() * 1e6),
                   fmt::format("{:.2f}", timing.cycles_per_stage()),
                   fmt::format("{:.2f}", timing.seconds_per_step() / fixed.seconds_per_step())};
  };
  return fmt::format(": a cylinder in a stream on {} x {} cells, at Re 1000\n{}", fixed.cells.nx,
                     fixed.cells.ny,
                     format_table({{"Cylinder", "steps", "microseconds", "cycles a stage", "ratio"},
                                   row("at rest", fixed),
                                   row("swinging", moving)},
                                  1));
}

std::string bench_geometry(const Bench& bench, const BenchmarkProgress& progress) {
  constexpr int side = 4096;
  const auto row = [&](const char* label, Intricacy intricacy, double done_before) {
    progress(done_before);
    const GeometryBenchmark result =
        run_geometry_benchmark(intricacy, side, bench.placement, bench.precision);
    return TextRow{label, fmt::format("{:.3f} s", result.setup_seconds),
                   fmt::format("{:.3f} s", result.picture_seconds),
                   fmt::format("{:+.1e}", result.area_error)};
  };
  return fmt::format(": intricate bodies on {0} x {0} cells\n{1}", side,
                     format_table({{"Bodies", "set-up", "first picture", "error in area"},
                                   row("an outline of 10,000 points", Intricacy::outline, 0),
                                   row("1,000 shapes", Intricacy::bodies, 0.5)},
                                  1));
}

std::string format_rate(const WritingRate& rate) {
  const auto frames = static_cast<double>(rate.frames);
  return fmt::format(
      "{:.1f} frames a second, over {}, at {} each\n"
      "{:.2f} ms a frame on the solver's thread, to draw it and to wait for room",
      frames / rate.seconds, format_count(rate.frames), format_bytes(rate.bytes / frames),
      rate.drawing_seconds / frames * 1e3);
}

/// The CPU gets smaller grids and fewer frames, or it would take hours.
std::string bench_frames(const Bench& bench, const BenchmarkProgress& progress) {
  const bool on_gpu = bench.placement.backend == BackendKind::cuda;
  FrameTrial trial{bench.placement, bench.precision, std::filesystem::temp_directory_path(),
                   on_gpu ? Extent{640, 360} : Extent{256, 144}};
  const int rounds = on_gpu ? 10 : 2;
  const int frames_in_round = on_gpu ? 1000 : 50;
  const WritingRates rates =
      measure_frame_rates(trial, rounds, frames_in_round, [&](double done) { progress(done / 2); });
  const std::string title =
      fmt::format(": a frame of 1920 x 1080 after every step, on {} x {} cells", trial.cells.nx,
                  trial.cells.ny);

  trial.cells = on_gpu ? Extent{4096, 2048} : Extent{1024, 512};
  constexpr int steps_per_frame = 50;
  const int steps = on_gpu ? 2500 : 100;
  const auto [plain, with_frames] = measure_frame_overhead(
      trial, steps, steps_per_frame, [&](double done) { progress((1 + done) / 2); });

  const Facts facts{
      {"Encoders",
       fmt::format("{}, writing in {}", format_count(encoder_threads(bench.placement), "thread"),
                   trial.scratch.string())},
      {"PNG", format_rate(rates.png)},
      {"Memory", fmt::format("{} after {} frames, and {} after {}",
                             format_bytes(rates.png.first_memory), format_count(frames_in_round),
                             format_bytes(rates.png.last_memory), format_count(rates.png.frames))},
      {"MP4", rates.mp4 ? format_rate(*rates.mp4) : "not measured, for want of ffmpeg"},
      {"Overhead", fmt::format("{:+.1f}% for a PNG frame every {} steps on {} x {} cells\n"
                               "{:.3f} s for {}, against {:.3f} s with no frames",
                               100 * (with_frames / plain - 1), steps_per_frame, trial.cells.nx,
                               trial.cells.ny, with_frames, format_count(steps, "step"), plain)}};
  return fmt::format("{}\n{}", title, format_facts(facts));
}

/// Where a case runs if none is named.
enum class Unasked : std::uint8_t { anywhere, on_a_gpu, nowhere };

struct Case {
  std::string_view name;
  Unasked unasked;
  /// Returns the text that follows the name.
  std::string (*measure)(const Bench&, const BenchmarkProgress&);
};

constexpr std::array cases{Case{"2d2", Unasked::anywhere, bench_2d2},
                           Case{"large", Unasked::on_a_gpu, bench_large},
                           Case{"motion", Unasked::nowhere, bench_motion},
                           Case{"geometry", Unasked::nowhere, bench_geometry},
                           Case{"frames", Unasked::nowhere, bench_frames}};

std::string measure(const Case& which, const Bench& bench, bool quiet) {
  ProgressBar bar(!quiet);
  return which.measure(bench, [&](double fraction) {
    if (bar.due()) bar.draw(fraction, std::string(which.name));
  });
}

}  // namespace

std::vector<std::string> bench_cases() {
  std::vector<std::string> names(cases.size());
  std::ranges::transform(cases, names.begin(), &Case::name);
  return names;
}

int bench_command(const BenchOptions& options) {
  const ChosenPlacement chosen = choose_placement(options.placement);
  const Bench bench{chosen.placement,
                    options.precision == name_of(Precision::double_precision)
                        ? Precision::double_precision
                        : Precision::single_precision,
                    measure_copy_bandwidth(chosen.placement)};
  print_result(fmt::format(
      "{}\n{}", bold(stdout, fmt::format("eddyline {}", version())),
      format_facts({{"Back end", chosen.description}, {"Precision", options.precision}})));

  for (const Case& which : cases) {
    const bool usual =
        which.unasked == Unasked::anywhere ||
        (which.unasked == Unasked::on_a_gpu && bench.placement.backend == BackendKind::cuda);
    const bool wanted =
        options.cases.empty() ? usual : std::ranges::count(options.cases, which.name) > 0;
    if (!wanted) continue;
    print_result("\n");
    print_result(bold(stdout, which.name) + measure(which, bench, options.quiet));
  }
  return exit_status::done;
}

}  // namespace eddyline
