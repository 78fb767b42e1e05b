// What this machine offers to compute on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace eddyline {

enum class BackendKind : std::uint8_t { cpu, cuda };
enum class Precision : std::uint8_t { single_precision, double_precision };

class Batch;

/// Where and how a simulation runs. No choice here changes its result beyond rounding.
struct Placement {
  BackendKind backend = BackendKind::cpu;
  int threads = 0;     ///< CPU threads; 0 takes those of survey_cpu().
  int device = 0;      ///< Which GPU.
  bool graphs = true;  ///< False launches a step's kernels one by one, for profilers and debuggers.
  /// If given, it shares its launches with the others that have this one.
  std::shared_ptr<Batch> batch;
};

/// For about so many simulations on that GPU, which one thread must then step: each is launched
/// before any is finished. See cuda/cuda_batch.cuh.
std::shared_ptr<Batch> make_batch(int device, int members);

struct CpuInfo {
  std::string name;
  std::string instruction_set;  ///< The one that the kernels use here, such as "AVX2".
  int threads =
      0;  ///< OMP_NUM_THREADS, or else the cores that the process may use, within its quota.
  std::size_t memory_bytes = 0;  ///< Within the limit of its container or job.
};

struct GpuInfo {
  std::string name;
  int compute_capability = 0;  ///< 90 for 9.0.
  std::size_t memory_bytes = 0;
  std::string identity;      ///< The same in every process, whatever its number there.
  std::string why_unusable;  ///< Empty if the program has code for it.
};

struct GpuSurvey {
  std::vector<GpuInfo> gpus;
  /// If none is usable: no driver, no device, no code for it, or a build without CUDA.
  std::string why_none;

  /// Their numbers.
  [[nodiscard]] std::vector<int> usable() const;
  /// Throws ResourceError unless that one is usable.
  void require(int device) const;
};

CpuInfo survey_cpu();
/// The same as its `threads`, and quicker.
int default_threads();
GpuSurvey survey_gpus();

/// Bytes read plus bytes written in a second by a large copy within the back end's memory.
double measure_copy_bandwidth(const Placement& placement);

/// Bytes of a GPU's memory that are free now, as its driver counts them.
std::size_t free_gpu_memory(int device);

}  // namespace eddyline
