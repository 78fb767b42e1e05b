#include "study/memory_budget.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <limits>

#include "output/field_file.hpp"
#include "simulation/flow_average.hpp"
#include "simulation/itinerary.hpp"
#include "simulation/simulation.hpp"
#include "study/units.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// The tightest limit of a control group and those above it.
double limit_of_group(const fs::path& mount, const fs::path& group, const char* file) {
  double tightest = unlimited;
  for (fs::path level = group.relative_path();; level = level.parent_path()) {
    double limit = 0;
    if (std::ifstream(mount / level / file) >> limit) tightest = std::min(tightest, limit);
    if (level.empty()) return tightest;
  }
}

double control_group_limit() {
  double limit = unlimited;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {  // "id:controllers:path"
    const fs::path group = line.substr(line.find(':', line.find(':') + 1) + 1);
    if (line.starts_with("0::")) {
      limit = std::min(limit, limit_of_group("/sys/fs/cgroup", group, "memory.max"));
    } else if (line.find(":memory:") != std::string::npos) {
      limit =
          std::min(limit, limit_of_group("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
    }
  }
  return limit;
}

double address_space_limit() {
  rlimit limit{};
  const bool limited = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  return limited ? static_cast<double>(limit.rlim_cur) : unlimited;
}

Extent largest_grid(const Setup& setup) {
  const auto cells = [](const Setup* one) { return one->flow.grid.extent().count(); };
  return std::ranges::max(Itinerary(setup).setups, {}, cells)->flow.grid.extent();
}

/// Copies of the fields on their way to disk: the one being taken, and if they repeat, one before
/// it. Where more are queued they are small, and within the queue's limit.
double field_copies(const Setup& setup) {
  std::size_t most = 0;
  for (const Itinerary itinerary(setup); const Setup* stage : itinerary.setups) {
    std::size_t bytes = setup.mean_fields ? bytes_in_flight(*setup.mean_fields, *stage) : 0;
    if (setup.fields) {
      bytes += (setup.fields->schedule.every ? 2 : 1) * bytes_in_flight(*setup.fields, *stage);
    }
    most = std::max(most, bytes);
  }
  return static_cast<double>(most);
}

}  // namespace

double checkpoint_bytes(const Setup& setup) {
  const auto values_in_a_cell = static_cast<double>(4 + setup.flow.scalars.size());
  const std::optional<AverageNeeds> averages = average_needs(setup);
  const auto sums =
      static_cast<double>(averages ? averages->bytes_in_a_cell(setup.flow.scalars.size()) : 0);
  const double real = setup.precision == Precision::single_precision ? 4 : 8;
  return (values_in_a_cell * real + sums) * static_cast<double>(largest_grid(setup).count());
}

MemoryBudget memory_needed(const Setup& setup, BackendKind backend) {
  const auto solver = static_cast<double>(estimate_memory(setup));
  // A checkpoint is in memory once as an archive, and once as a file.
  const double copies = field_copies(setup) + 2 * checkpoint_bytes(setup);
  if (backend == BackendKind::cuda) return {.host = copies, .gpu = solver};
  return {.host = solver + copies};
}

MemoryBudget memory_available(const Placement& placement) {
  const bool on_gpu = placement.backend == BackendKind::cuda;
  return {.host = std::min({static_cast<double>(survey_cpu().memory_bytes), control_group_limit(),
                            address_space_limit()}),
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
