#include "compute/devices.hpp"

#include <omp.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>

#include "compute/copy_values.hpp"
#include "compute/cpu.hpp"
#include "compute/cuda_devices.hpp"
#include "compute/errors.hpp"

namespace eddyline {
namespace {

std::string processor_name() {
  std::ifstream listing("/proc/cpuinfo");
  for (std::string line; std::getline(listing, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "CPU";
}

double cpu_copy_bandwidth(const Placement& placement) {
  constexpr Extent extent{8192, 8192};  // far larger than any cache
  constexpr int repeats = 5;
  Cpu backend(placement);
  const Field<float, Cpu> from(backend, box_of(extent));
  Field<float, Cpu> to(backend, box_of(extent));
  double best = 0;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    backend.for_each(to.box(), CopyValues<float>{from.view(), to.view()});
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    best =
        std::max(best, 2.0 * sizeof(float) * static_cast<double>(extent.count()) / taken.count());
  }
  return best;
}

}  // namespace

CpuInfo survey_cpu() {
  return {processor_name(), cpu::has_wide_vectors() ? "AVX2" : "baseline", omp_get_max_threads(),
          static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE))};
}

double measure_copy_bandwidth(const Placement& placement) {
  return placement.backend == BackendKind::cuda ? gpu_copy_bandwidth(placement.device)
                                                : cpu_copy_bandwidth(placement);
}

#if !EDDYLINE_CUDA

GpuSurvey survey_gpus() {
  return {{}, "this program was built without CUDA"};
}

std::size_t free_gpu_memory(int /*device*/) {
  throw ResourceError(survey_gpus().why_none);
}

double gpu_copy_bandwidth(int /*device*/) {
  throw ResourceError(survey_gpus().why_none);
}

#endif

}  // namespace eddyline
