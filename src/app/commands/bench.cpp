// `eddyline bench`: the solver's speed on this machine, beside the accuracy that it was had at.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "app/commands/commands.hpp"
#include "app/progress_bar.hpp"
#include "app/terminal.hpp"
#include "bench/cases.hpp"
#include "output/summary.hpp"
#include "run/text_table.hpp"
#include "storage/file.hpp"

namespace eddyline {
namespace {

/// Where a case runs if none is named.
enum class Unasked : std::uint8_t { anywhere, on_a_gpu, nowhere };

struct Case {
  std::string_view name;
  Unasked unasked;
  BenchResult (*measure)(const Bench&);
};

/// `start` counts from the start of the process, so it must be the first.
constexpr std::array benchmarks{Case{"start", Unasked::nowhere, bench_start},
                                Case{"2d2", Unasked::anywhere, bench_2d2},
                                Case{"fast", Unasked::anywhere, bench_fast},
                                Case{"accuracy", Unasked::nowhere, bench_accuracy},
                                Case{"large", Unasked::on_a_gpu, bench_large},
                                Case{"turbulence", Unasked::nowhere, bench_turbulence},
                                Case{"sizes", Unasked::nowhere, bench_sizes},
                                Case{"threads", Unasked::nowhere, bench_threads},
                                Case{"motion", Unasked::nowhere, bench_motion},
                                Case{"steering", Unasked::nowhere, bench_steering},
                                Case{"features", Unasked::nowhere, bench_features},
                                Case{"geometry", Unasked::nowhere, bench_geometry},
                                Case{"frames", Unasked::nowhere, bench_frames}};

BenchResult measure(const Case& which, Bench bench, bool quiet) {
  ProgressBar bar(!quiet);
  bench.progress = [&](double fraction) {
    if (bar.due()) bar.draw(fraction, std::string(which.name));
  };
  return which.measure(bench);
}

}  // namespace

std::vector<std::string> bench_cases() {
  std::vector<std::string> names(benchmarks.size());
  std::ranges::transform(benchmarks, names.begin(), &Case::name);
  return names;
}

int bench_command(const BenchOptions& options) {
  const ChosenPlacement chosen = choose_placement(options.placement);
  const Precision precision = options.precision == name_of(Precision::double_precision)
                                  ? Precision::double_precision
                                  : Precision::single_precision;
  std::optional<double> bandwidth;
  const auto copy_bandwidth = [&] {
    if (!bandwidth) bandwidth = measure_copy_bandwidth(chosen.placement);
    return *bandwidth;
  };
  const Bench bench{chosen.placement, precision, copy_bandwidth};
  nlohmann::ordered_json record{{"version", version()},
                                {"backend", name_of(chosen.placement.backend)},
                                {"device", chosen.name()},
                                {"precision", options.precision},
                                {"cases", nlohmann::ordered_json::object()}};
  // Also before the first case, so that a file that cannot be written wastes no time.
  const auto save = [&] {
    if (!options.json.empty()) write_whole(options.json, record.dump(2) + '\n');
  };
  save();
  print_result(fmt::format(
      "{}\n{}", bold(stdout, fmt::format("eddyline {}", version())),
      format_facts({{"Back end", chosen.description}, {"Precision", options.precision}})));

  for (const Case& which : benchmarks) {
    const bool usual = which.unasked == Unasked::anywhere ||
                       (which.unasked == Unasked::on_a_gpu && bench.on_gpu());
    const bool wanted =
        options.cases.empty() ? usual : std::ranges::count(options.cases, which.name) > 0;
    if (!wanted) continue;
    print_result("\n");
    const auto [text, figures] = measure(which, bench, options.quiet);
    print_result(bold(stdout, which.name) + text);
    record["cases"][std::string(which.name)] = figures;
    save();
  }
  return exit_status::done;
}

}  // namespace eddyline
