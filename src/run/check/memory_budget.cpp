#include "run/check/memory_budget.hpp"

#include <fmt/format.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>

#include "markers/markers.hpp"
#include "output/fields/field_file.hpp"
#include "run/recorders/measurements.hpp"
#include "run/units.hpp"
#include "setup/derived/setup_sequence.hpp"
#include "simulation/memory/memory_estimate.hpp"
#include "simulation/snapshots/flow_average.hpp"
#include "simulation/steady/steady_search.hpp"

namespace eddyline {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// What the process holds before its first run: the program, and the scene with its files.
struct Footprint {
  double addresses = 0;
  double resident = 0;
};

Footprint measure_footprint() {
  Footprint pages;
  std::ifstream("/proc/self/statm") >> pages.addresses >> pages.resident;
  const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
  return {pages.addresses * page, pages.resident * page};
}

/// Less the stacks of the threads that step and that write.
double address_space_limit(int threads) {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): or each thread would reserve 64 MB for a heap of its own
  mallopt(M_ARENA_MAX, 1);
  constexpr double stack = 8 << 20;
  return static_cast<double>(limit.rlim_cur) - stack * (2 * threads + 2);
}

Extent largest_grid(const Setup& setup) {
  const auto cells = [](const Setup* one) { return one->flow.grid.extent().count(); };
  return std::ranges::max(SetupSequence(setup).setups, {}, cells)->flow.grid.extent();
}

/// Copies of the fields on their way to disk: the one being taken, and if they repeat, one before
/// it. Where more are queued they are small, and within the queue's limit.
double field_copies(const Setup& setup) {
  std::size_t most = 0;
  for (const SetupSequence setups(setup); const Setup* stage : setups.setups) {
    std::size_t bytes = setup.mean_fields ? bytes_in_flight(*setup.mean_fields, *stage) : 0;
    if (setup.fields) {
      bytes += (setup.fields->schedule.every ? 2 : 1) * bytes_in_flight(*setup.fields, *stage);
    }
    most = std::max(most, bytes);
  }
  return static_cast<double>(most);
}

}  // namespace

double checkpoint_bytes(const Setup& setup, double steps) {
  const std::size_t scalars = setup.flow.scalars.size();
  // Velocity and two pressures; each scalar, and what rounding has kept back from it.
  std::size_t values = 4 + scalars + creeping_scalars(setup);
  if (setup.flow.time.steady_tolerance) values += 2 + scalars;  // the flow at the last look
  const std::size_t real = setup.precision == Precision::single_precision ? 4 : 8;
  const std::optional<AverageNeeds> averages = average_needs(setup);
  const std::size_t in_a_cell = values * real + (averages ? averages->bytes_in_a_cell(scalars) : 0);

  std::size_t bytes = in_a_cell * largest_grid(setup).count() + saved_marker_bytes(setup) +
                      coupling_bytes(setup.flow);
  if (const SavedFlow* from = setup.flow.initial.from.flow.get()) {
    bytes += (3 + from->scalars.size()) * sizeof(double) * from->grid.extent().count();
  }
  return static_cast<double>(bytes) + Measurements::trace_bytes(setup, steps);
}

MemoryBudget memory_needed(const Setup& setup, BackendKind backend) {
  const MemoryEstimate estimate = estimate_memory(setup);
  // A checkpoint is in memory once as an archive, and once as a file.
  const double copies = field_copies(setup) + 2 * checkpoint_bytes(setup, unlimited) +
                        Measurements::trace_bytes(setup, unlimited) + steady_search_bytes(setup);
  const double beside = copies + static_cast<double>(estimate.host);
  const auto back_end = static_cast<double>(estimate.back_end);
  if (backend == BackendKind::cpu)
    return {.host = std::max(back_end + beside, static_cast<double>(estimate.most_on_cpu()))};
  return {.host = std::max(beside, static_cast<double>(estimate.host + estimate.planning)),
          .gpu = back_end};
}

MemoryBudget memory_available(const Placement& placement) {
  const bool on_gpu = placement.backend == BackendKind::cuda;
  static const Footprint taken = measure_footprint();
  const auto cpu = survey_cpu();
  const auto memory = static_cast<double>(cpu.memory_bytes);
  const double addresses =
      address_space_limit(placement.threads > 0 ? placement.threads : cpu.threads);
  return {.host = std::max(std::min(memory - taken.resident, addresses - taken.addresses), 1.0),
          .gpu = on_gpu ? static_cast<double>(free_gpu_memory(placement.device)) : 0};
}

std::optional<std::string> memory_shortage(const Setup& setup, const MemoryBudget& needed,
                                           const MemoryBudget& available) {
  const double host_load = needed.host / available.host;
  const double gpu_load = needed.gpu > 0 ? needed.gpu / available.gpu : 0;
  const double load = std::max(host_load, gpu_load);
  if (load <= 1) return std::nullopt;

  constexpr double headroom = 0.9;  // the estimate is rough, and other programs need memory too
  const double shrink = std::sqrt(headroom / load);
  const Extent cells = largest_grid(setup);
  const bool gpu = gpu_load > host_load;
  return fmt::format(
      "{} x {} cells need about {} of {}, and {} is available; about {:.0f} x {:.0f} would fit",
      cells.nx, cells.ny, format_bytes(gpu ? needed.gpu : needed.host),
      gpu ? "GPU memory" : "memory", format_bytes(gpu ? available.gpu : available.host),
      std::floor(cells.nx * shrink), std::floor(cells.ny * shrink));
}

void require_memory(const Setup& setup, const Placement& placement) {
  const auto shortage =
      memory_shortage(setup, memory_needed(setup, placement.backend), memory_available(placement));
  if (shortage) throw ResourceError(*shortage);
}

}  // namespace eddyline
