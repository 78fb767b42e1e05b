#include "compute/devices.hpp"

#include <fmt/format.h>
#include <omp.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>

#include "compute/copy_values.hpp"
#include "compute/cpu/control_groups.hpp"
#include "compute/cpu/cpu.hpp"
#include "compute/cuda/cuda_devices.hpp"
#include "compute/cuda/gpu_code.hpp"
#include "compute/errors.hpp"

namespace eddyline {
namespace {

#include "build_facts.inc"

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

int default_threads() {
  static const GroupLimits limits = control_group_limits();
  // NOLINTNEXTLINE(concurrency-mt-unsafe): the environment is set before any thread starts
  const bool is_given = std::getenv("OMP_NUM_THREADS") != nullptr;
  return is_given ? omp_get_max_threads() : threads_within(limits, omp_get_max_threads());
}

CpuInfo survey_cpu() {
  const auto installed = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return {processor_name(), cpu::has_wide_vectors() ? "AVX2" : "baseline", default_threads(),
          static_cast<std::size_t>(std::min(installed, control_group_limits().memory_bytes))};
}

std::vector<int> GpuSurvey::usable() const {
  std::vector<int> numbers;
  for (int device = 0; device < std::ssize(gpus); ++device) {
    if (gpus[device].why_unusable.empty()) numbers.push_back(device);
  }
  return numbers;
}

void GpuSurvey::require(int device) const {
  if (gpus.empty()) throw ResourceError("no GPU to run on: " + why_none);
  if (device < 0 || device >= std::ssize(gpus)) {
    throw ResourceError(fmt::format("there is no GPU {}: this machine has {}, numbered from 0",
                                    device, gpus.size()));
  }
  if (!gpus[device].why_unusable.empty())
    throw ResourceError(
        fmt::format("GPU {} cannot be used: {}", device, gpus[device].why_unusable));
}

GpuSurvey survey_gpus() {
  static const GpuSurvey survey = [] {  // which takes milliseconds
    GpuSurvey found = ask_driver();
    for (GpuInfo& gpu : found.gpus) {
      if (const auto why = why_no_code(built_architectures, gpu.compute_capability))
        gpu.why_unusable = fmt::format("the {} {}", gpu.name, *why);
    }
    if (!found.gpus.empty() && found.usable().empty()) found.why_none = found.gpus[0].why_unusable;
    if (!why_no_cuda.empty()) found.why_none += fmt::format(", since {}", why_no_cuda);
    return found;
  }();
  return survey;
}

double measure_copy_bandwidth(const Placement& placement) {
  return placement.backend == BackendKind::cuda ? gpu_copy_bandwidth(placement.device)
                                                : cpu_copy_bandwidth(placement);
}

#if !EDDYLINE_CUDA

GpuSurvey ask_driver() {
  return {{}, "this program was built without CUDA"};
}

std::shared_ptr<Batch> make_batch(int /*device*/, int /*members*/) {
  throw ResourceError(survey_gpus().why_none);
}

std::size_t free_gpu_memory(int /*device*/) {
  throw ResourceError(survey_gpus().why_none);
}

double gpu_copy_bandwidth(int /*device*/) {
  throw ResourceError(survey_gpus().why_none);
}

#endif

}  // namespace eddyline
