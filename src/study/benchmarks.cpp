#include "study/benchmarks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <string>
#include <vector>

#include "flow/stage.hpp"
#include "output/coefficients.hpp"
#include "scene/bundled.hpp"
#include "scene/scene.hpp"
#include "simulation/simulation.hpp"
#include "study/memory_budget.hpp"
#include "study/oscillation.hpp"
#include "study/stopwatch.hpp"

namespace eddyline {
namespace {

/// It is read from the program itself, so a file of the same name cannot stand in for it.
Setup channel(Precision precision, std::vector<std::string> overrides) {
  const std::string name = "schaefer-turek-2d2";
  overrides.push_back("solver.precision=" + std::string(name_of(precision)));
  return parse_scene(bundled_scene(name).text, name, overrides).setup;
}

constexpr std::string_view swinging_cylinder = R"(domain: {x: [-4, 12], y: [-4, 4]}
fluid: {reynolds: 1000}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
bodies: [{name: rod, circle: {center: [0, 0], radius: 0.5}, motion: {y: 0.25*sin(0.4*pi*t)}}]
initial: {u: 1}
time: {end: 6}
)";

const StepReport& timed_step(Simulation& simulation, double target, Timing& timing) {
  const Stopwatch stopwatch;
  const StepReport& report = simulation.step(target);
  timing.add(report, stopwatch.seconds());
  return report;
}

}  // namespace

void Timing::add(const StepReport& report, double step_seconds) {
  ++steps;
  seconds += step_seconds;
  cycles += report.cycles;
  max_divergence = std::max(max_divergence, report.divergence);
}

double Timing::seconds_per_step() const {
  return seconds / static_cast<double>(steps);
}

double Timing::cycles_per_stage() const {
  return static_cast<double>(cycles) / static_cast<double>(stage_count * steps);
}

std::optional<Shedding> last_shedding_period(const Setup& setup, std::span<const double> times,
                                             std::span<const Point> forces) {
  std::vector<double> lifts(forces.size());
  std::ranges::transform(forces, lifts.begin(), &Point::y);
  const std::optional<Oscillation> oscillation = find_oscillation(times, lifts, 0);
  if (!oscillation) return std::nullopt;

  const Window period = oscillation->last_period;
  constexpr double lowest = std::numeric_limits<double>::lowest();
  Point largest{lowest, lowest};
  for (std::size_t at = 0; at < times.size(); ++at) {
    if (times[at] < period.begin || times[at] > period.end) continue;
    largest = {std::max(largest.x, forces[at].x), std::max(largest.y, forces[at].y)};
  }
  const Point coefficients = largest * coefficient_factors(setup)->force;
  return Shedding{coefficients.x, coefficients.y,
                  setup.reference.length / *setup.reference.velocity / (period.end - period.begin)};
}

SheddingBenchmark run_shedding_benchmark(const Placement& placement, Precision precision,
                                         const BenchmarkProgress& progress) {
  const Setup setup = channel(precision, {"domain.cells=[880, 164]", "time.end=8"});
  const double end = setup.flow.time.end;
  constexpr double recorded_time = 2;  // some six periods
  require_memory(setup, placement);
  const auto simulation = Simulation::create(setup, placement);

  Timing timing{.cells = setup.flow.grid.extent()};
  std::vector<double> times;
  std::vector<Point> forces;
  while (simulation->report().time < end) {
    const StepReport& report = timed_step(*simulation, end, timing);
    if (report.time > end - recorded_time) {
      times.push_back(report.time - report.dt / 2);
      forces.push_back(report.bodies.front().force);
    }
    progress(report.time / end);
  }
  return {timing, end, last_shedding_period(setup, times, forces)};
}

LargeBenchmark run_large_benchmark(const Placement& placement, Precision precision,
                                   const BenchmarkProgress& progress) {
  constexpr int warm_up_steps = 1000;
  constexpr int all_steps = warm_up_steps + 200;
  const Setup setup = channel(precision, {"domain.cells=[9460, 1763]", "fluid.viscosity=1e-4"});
  require_memory(setup, placement);
  // Asking for the free memory makes the CUDA context, which is so left out of the count.
  const double free_before = memory_available(placement).gpu;
  const auto simulation = Simulation::create(setup, placement);

  LargeBenchmark result{.timing = {.cells = setup.flow.grid.extent()},
                        .warm_up_steps = warm_up_steps};
  Timing warm_up;
  for (int step = 1; step <= all_steps; ++step) {
    timed_step(*simulation, setup.flow.time.end, step <= warm_up_steps ? warm_up : result.timing);
    progress(static_cast<double>(step) / all_steps);
  }
  if (placement.backend == BackendKind::cuda) {
    result.gpu_bytes = free_before - memory_available(placement).gpu;
  }
  return result;
}

MotionBenchmark run_motion_benchmark(const Placement& placement, Precision precision, int rows,
                                     const BenchmarkProgress& progress) {
  constexpr double warm_up_time = 1;
  const auto measure = [&](bool moving) {
    std::vector<std::string> overrides{fmt::format("domain.cells=[{}, {}]", 2 * rows, rows),
                                       fmt::format("solver.precision={}", name_of(precision))};
    if (!moving) overrides.emplace_back("bodies.rod.motion=null");
    const Setup setup = parse_scene(swinging_cylinder, "motion", overrides).setup;
    const double end = setup.flow.time.end;
    require_memory(setup, placement);
    const auto simulation = Simulation::create(setup, placement);
    Timing warm_up;
    Timing timing{.cells = setup.flow.grid.extent()};
    for (double time = 0; time < end;) {
      time = timed_step(*simulation, end, time < warm_up_time ? warm_up : timing).time;
      progress(((moving ? 1 : 0) + time / end) / 2);
    }
    return timing;
  };
  return {measure(false), measure(true)};
}

}  // namespace eddyline
