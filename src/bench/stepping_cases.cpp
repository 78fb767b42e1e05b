// The cases of `eddyline bench` that time steps.

#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "bench/cases.hpp"
#include "bench/scale_benchmark.hpp"
#include "run/check/memory_budget.hpp"
#include "run/text_table.hpp"
#include "run/units.hpp"

namespace eddyline {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view swinging_cylinder = R"(domain: {x: [-4, 12], y: [-4, 4]}
fluid: {reynolds: 1000}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
bodies: [{name: rod, circle: {center: [0, 0], radius: 0.5}, motion: {y: 0.25*sin(0.4*pi*t)}}]
initial: {u: 1}
time: {end: 6}
)";

Setup cylinder_setup(const Bench& bench, std::vector<std::string> overrides) {
  overrides.emplace_back(bench.on_gpu() ? "domain.cells=[2048, 1024]" : "domain.cells=[512, 256]");
  return benchmark_setup(swinging_cylinder, bench.precision, overrides);
}

using eddyline::json_of;

Json json_of(const Shedding& shedding) {
  return {
      {"max_cd", shedding.max_cd}, {"max_cl", shedding.max_cl}, {"strouhal", shedding.strouhal}};
}

Json json_of(const SheddingBenchmark& result) {
  Json figures = json_of(result.timing);
  figures["computed"] = result.shedding ? json_of(*result.shedding) : Json();
  figures["published"] = json_of(published_shedding);
  return figures;
}

/// Several timings, as a table and as a list. Each may have a column more.
class Series {
 public:
  Series(const std::string& label, const std::string& more = {})
      : rows_{{label, "steps", "seconds", "µs a step", "ns a cell", "cycles"}} {
    if (!more.empty()) rows_[0].push_back(more);
  }

  void add(const std::string& label, const Timing& timing, const std::string& more = {},
           const Json& figures = Json::object()) {
    rows_.push_back({label, format_count(timing.steps), fmt::format("{:.3f}", timing.seconds),
                     fmt::format("{:.1f}", timing.seconds_per_step() * 1e6),
                     fmt::format("{:.4g}", timing.seconds_per_cell_and_step() * 1e9),
                     fmt::format("{:.2f}", timing.cycles_per_step())});
    if (!more.empty()) rows_.back().push_back(more);
    list_.push_back(json_of(timing));
    list_.back().update(figures);
  }

  [[nodiscard]] BenchResult under(const std::string& title) const {
    return {fmt::format(": {}\n{}", title, format_table(rows_, 1)), list_};
  }

 private:
  std::vector<TextRow> rows_;
  Json list_ = Json::array();
};

std::string size_of(const Timing& timing) {
  return fmt::format("{} x {}", timing.cells.nx, timing.cells.ny);
}

/// For the part numbered `part`, of `parts`.
BenchmarkProgress share_of(const BenchmarkProgress& progress, std::size_t part, std::size_t parts) {
  return [=](double done) { progress((part + done) / parts); };
}

void add_solver_facts(Facts& facts, const Timing& timing, double bandwidth) {
  facts.emplace_back("Pressure", fmt::format("{:.2f} cycles a step", timing.cycles_per_step()));
  facts.emplace_back("Divergence", fmt::format("{:.2e} at most", timing.max_divergence));
  facts.emplace_back("Copy bandwidth", fmt::format("{:.1f} GB/s", bandwidth / 1e9));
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

BenchResult bench_shedding(const Bench& bench, const char* scene) {
  const SheddingBenchmark result = run_shedding_benchmark(bundled_setup(scene, bench.precision),
                                                          bench.placement, bench.progress);
  const Timing& timing = result.timing;
  Facts facts{
      {"Stepping", fmt::format("{:.3f} s", timing.seconds)},
      {"Steps", fmt::format("{}, at {:.1f} microseconds each", format_count(timing.steps),
                            timing.seconds_per_step() * 1e6)},
  };
  add_solver_facts(facts, timing, bench.copy_bandwidth());
  return {fmt::format(": Schäfer-Turek 2D-2 on {} cells, to t = {:g}\n{}\n{}", size_of(timing),
                      result.end, format_facts(facts), format_shedding(result.shedding)),
          json_of(result)};
}

}  // namespace

Json json_of(const Timing& timing) {
  return {{"cells", {timing.cells.nx, timing.cells.ny}},
          {"steps", timing.steps},
          {"seconds", timing.seconds},
          {"seconds_per_step", timing.seconds_per_step()},
          {"seconds_per_cell_and_step", timing.seconds_per_cell_and_step()},
          {"cycles_per_step", timing.cycles_per_step()},
          {"max_divergence", timing.max_divergence}};
}

BenchResult bench_2d2(const Bench& bench) {
  return bench_shedding(bench, "schaefer-turek-2d2");
}

BenchResult bench_fast(const Bench& bench) {
  return bench_shedding(bench, "schaefer-turek-fast");
}

BenchResult bench_accuracy(const Bench& bench) {
  std::vector<int> across{12, 18, 25, 35, 50};
  if (bench.on_gpu()) across.push_back(70);
  Series series("Cells", "largest error");
  for (std::size_t n = 0; n < across.size(); ++n) {
    const SheddingBenchmark result = run_shedding_benchmark(
        bundled_setup("schaefer-turek-fast", bench.precision, {fmt::format("N={}", across[n])}),
        bench.placement, share_of(bench.progress, n, across.size()));
    series.add(size_of(result.timing), result.timing,
               result.shedding ? fmt::format("{:.2f}%", 100 * largest_error(*result.shedding))
                               : "no shedding",
               json_of(result));
  }
  return series.under("Schäfer-Turek 2D-2 on finer and finer stretched grids");
}

BenchResult bench_large(const Bench& bench) {
  constexpr int warm_up_steps = 1000;
  constexpr int all_steps = warm_up_steps + 200;
  const Setup setup = bundled_setup("schaefer-turek-2d2", bench.precision,
                                    {"domain.cells=[9460, 1763]", "fluid.viscosity=1e-4"});
  // Asking for the free memory makes the CUDA context, which is so left out of the count.
  const double free_before = memory_available(bench.placement).gpu;
  auto simulation = start_benchmark(setup, bench.placement);
  Timing timing{.cells = setup.flow.grid.extent()};
  Timing warm_up;
  for (int step = 1; step <= all_steps; ++step) {
    (step <= warm_up_steps ? warm_up : timing).step(*simulation, setup.flow.time.end);
    bench.progress(static_cast<double>(step) / all_steps);
  }
  const double gpu_bytes = free_before - memory_available(bench.placement).gpu;
  simulation.reset();  // the copies need room
  const double bandwidth = bench.copy_bandwidth();
  const double cost = timing.seconds_per_cell_and_step();
  Facts facts{
      {"Stepping", fmt::format("{:.3f} s for {}, after {}", timing.seconds,
                               format_count(timing.steps, "step"), format_count(warm_up_steps))},
      {"Cost", fmt::format("{:.4f} ns per cell and step, the time to move {:.0f} bytes", cost * 1e9,
                           cost * bandwidth)},
  };
  Json figures = json_of(timing);
  figures["copied_bytes_per_second"] = bandwidth;
  if (bench.on_gpu()) {
    const double per_cell = gpu_bytes / static_cast<double>(timing.cells.count());
    facts.emplace_back("GPU memory", fmt::format("{:.1f} bytes per cell, {} in all", per_cell,
                                                 format_bytes(gpu_bytes)));
    figures["gpu_bytes_per_cell"] = per_cell;
  }
  add_solver_facts(facts, timing, bandwidth);
  return {fmt::format(": the 2D-2 channel on {} cells, at Re 1000\n{}", size_of(timing),
                      format_facts(facts)),
          figures};
}

BenchResult bench_turbulence(const Bench& bench) {
  std::vector<int> sides{256, 1024};
  if (bench.on_gpu()) sides.push_back(4096);
  Series series("Cells");
  for (std::size_t n = 0; n < sides.size(); ++n) {
    const Timing timing = time_to_end(
        bundled_setup("decaying-turbulence", bench.precision, {fmt::format("N={}", sides[n])}),
        bench.placement, share_of(bench.progress, n, sides.size()));
    series.add(size_of(timing), timing);
  }
  return series.under("decaying turbulence in a periodic box, to t = 1");
}

BenchResult bench_sizes(const Bench& bench) {
  // In the last, a field of single precision has more than 2³¹ bytes.
  const auto sides = bench.on_gpu() ? std::vector{2048, 4096, 8192, 15872, 23552}
                                    : std::vector{256, 512, 1024, 2048, 4096};
  constexpr int steps = 20;
  Series series("Cells", "error");
  for (std::size_t n = 0; n < sides.size(); ++n) {
    bench.progress(static_cast<double>(n) / sides.size());
    const auto result = run_scale_benchmark(sides[n], steps, bench.placement, bench.precision);
    if (!result) break;
    series.add(size_of(result->timing), result->timing, fmt::format("{:.3e}", result->error),
               {{"error", result->error}});
  }
  return series.under("the same vortices on larger and larger grids, as far as the memory goes");
}

BenchResult bench_threads(const Bench& bench) {
  constexpr int side = 2048;
  constexpr int steps = 20;
  const int most = bench.placement.threads > 0 ? bench.placement.threads : default_threads();
  Series series("Threads", "speed-up");
  double alone = 0;
  for (int threads = 1; threads < 2 * most; threads *= 2) {
    const Placement placement{.threads = lesser(threads, most)};
    bench.progress(1 - 1.0 / threads);
    const auto result = run_scale_benchmark(side, steps, placement, bench.precision);
    if (!result) break;
    if (threads == 1) alone = result->timing.seconds;
    series.add(format_count(placement.threads), result->timing,
               fmt::format("{:.2f}", alone / result->timing.seconds),
               {{"threads", placement.threads}});
  }
  return series.under(fmt::format("vortices on {0} x {0} cells, on the CPU", side));
}

BenchResult bench_motion(const Bench& bench) {
  constexpr double warm_up_time = 1;
  const auto measure = [&](const std::vector<std::string>& overrides, std::size_t part) {
    return time_to_end(cylinder_setup(bench, overrides), bench.placement,
                       share_of(bench.progress, part, 2), warm_up_time);
  };
  const Timing fixed = measure({"bodies.rod.motion=null"}, 0);
  const Timing moving = measure({}, 1);
  Series series("Cylinder", "ratio");
  for (const auto& [label, timing] : {std::pair{"at rest", fixed}, {"swinging", moving}}) {
    series.add(label, timing,
               fmt::format("{:.2f}", timing.seconds_per_step() / fixed.seconds_per_step()),
               {{"cylinder", label}});
  }
  return series.under(
      fmt::format("a cylinder in a stream on {} cells, at Re 1000", size_of(fixed)));
}

/// The steps are fixed, so that each has one event, and the two of a pair are the same flow but for
/// it.
BenchResult bench_steering(const Bench& bench) {
  constexpr int steps = 2000;
  constexpr double warm_up_share = 0.1;
  Series series("Flow", "ratio");
  std::size_t part = 0;
  const auto compare = [&](const char* plain_label, const Setup& plain, const char* label,
                           const Setup& steered) {
    const auto measure = [&](const Setup& setup) {
      return time_to_end(setup, bench.placement, share_of(bench.progress, part++, 4),
                         warm_up_share * setup.flow.time.end);
    };
    const Timing before = measure(plain);
    const Timing after = measure(steered);
    series.add(plain_label, before, "", {{"flow", plain_label}});
    series.add(label, after,
               fmt::format("{:.3f}", after.seconds_per_step() / before.seconds_per_step()),
               {{"flow", label}});
  };

  constexpr double dt = 1e-3;
  std::vector<std::string> channel{fmt::format("time={{end: {}, step: {}}}", steps * dt, dt),
                                   "statistics=null"};
  const Setup constant = bundled_setup("schaefer-turek-2d2", bench.precision, channel);
  std::string events = "events=[";
  for (int step = 1; step < steps; ++step)
    events += fmt::format("{{t: {}, set: {{U: {}}}}},", (step - 0.5) * dt,
                          1.5 + 0.05 * std::sin(4 * step * dt));
  channel.push_back(events + "]");
  compare("2D-2", constant, "its inflow set before each step",
          bundled_setup("schaefer-turek-2d2", bench.precision, channel));

  constexpr int moves = 120;  // of a hand
  events = "events=[";
  for (int move = 0; move < moves; ++move)
    events += fmt::format("{{t: {0}/20, until: {1}/20, drag: {{body: rod, to: [0, {1}/80]}}}},",
                          move, move + 1);
  compare("a cylinder on a path", cylinder_setup(bench, {"bodies.rod.motion={y: t/4}"}),
          "dragged along it", cylinder_setup(bench, {"bodies.rod.motion=null", events + "]"}));
  return series.under("what events add to a step");
}

}  // namespace eddyline
