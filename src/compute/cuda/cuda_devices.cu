#include "compute/cuda/cuda_devices.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>

#include "compute/cuda/cuda.cuh"

namespace eddyline {

GpuSurvey ask_driver() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaErrorInsufficientDriver) {
    int version = 0;
    gpu::check(cudaDriverGetVersion(&version));
    if (version == 0) return {{}, "there is no NVIDIA driver"};
    return {{},
            "the NVIDIA driver is for CUDA " + std::to_string(version / 1000) + "." +
                std::to_string(version % 1000 / 10) + ", and CUDA 13 needs driver 580 or newer"};
  }
  if (status != cudaSuccess) return {{}, cudaGetErrorString(status)};
  GpuSurvey survey;
  for (int device = 0; device < count; ++device) {
    cudaDeviceProp properties{};
    gpu::check(cudaGetDeviceProperties(&properties, device));
    survey.gpus.push_back({static_cast<const char*>(properties.name),
                           10 * properties.major + properties.minor,
                           properties.totalGlobalMem,
                           {std::begin(properties.uuid.bytes), std::end(properties.uuid.bytes)}});
  }
  return survey;
}

std::size_t free_gpu_memory(int device) {
  std::size_t free = 0;
  std::size_t total = 0;
  gpu::check(cudaSetDevice(device));
  gpu::check(cudaMemGetInfo(&free, &total));
  return free;
}

double gpu_copy_bandwidth(int device) {
  constexpr std::size_t bytes = std::size_t{512} << 20U;  // ten times an H100's cache
  constexpr int copies = 20;                              // to hide the wait for the last one
  constexpr int repeats = 3;
  Cuda backend({.backend = BackendKind::cuda, .device = device});
  const Allocation from = backend.allocate(bytes);
  const Allocation to = backend.allocate(bytes);
  double best = 0;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    backend.synchronize();
    const auto start = std::chrono::steady_clock::now();
    for (int copy = 0; copy < copies; ++copy) {
      backend.copy_rows({to.get(), bytes, from.get(), bytes, bytes, 1});
    }
    backend.synchronize();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    best = std::max(best, 2.0 * bytes * copies / taken.count());
  }
  return best;
}

std::shared_ptr<void> make_gpu_current(int device) {
  int before = 0;
  gpu::check(cudaGetDevice(&before));
  if (before == device) return nullptr;
  gpu::check(cudaSetDevice(device));
  return {nullptr, [before](void* /*nothing*/) { static_cast<void>(cudaSetDevice(before)); }};
}

std::shared_ptr<void> allocate_on_gpu(int device, std::size_t bytes) {
  const auto current = make_gpu_current(device);
  void* memory = nullptr;
  gpu::check(cudaMalloc(&memory, bytes));
  return {memory, cudaFree};  // which waits for whoever still reads it
}

void copy_rows_on_gpu(int device, const RowCopy& copy) {
  const auto current = make_gpu_current(device);
  gpu::check(cudaMemcpy2D(copy.to, copy.to_pitch, copy.from, copy.from_pitch, copy.row_bytes,
                          copy.rows, cudaMemcpyDefault));
  gpu::check(cudaStreamSynchronize(cudaStreamLegacy));
}

void wait_for_gpu(int device) {
  const auto current = make_gpu_current(device);
  const std::scoped_lock lock(gpu::capture_mutex());
  gpu::check(cudaDeviceSynchronize());
}

}  // namespace eddyline
