#include "compute/exchange.hpp"

#include "compute/cpu/cpu.hpp"
#include "compute/cuda/cuda_devices.hpp"

namespace eddyline {

std::shared_ptr<void> allocate_on([[maybe_unused]] Gpu gpu, std::size_t bytes) {
#if EDDYLINE_CUDA
  if (gpu) return allocate_on_gpu(*gpu, bytes);
#endif
  return Cpu::allocate(bytes);
}

void copy_rows_now([[maybe_unused]] Gpu gpu, const RowCopy& copy) {
#if EDDYLINE_CUDA
  if (gpu) {
    copy_rows_on_gpu(*gpu, copy);
    return;
  }
#endif
  Cpu::copy_rows(copy);
}

void wait_for_all_streams([[maybe_unused]] Gpu gpu) {
#if EDDYLINE_CUDA
  if (gpu) wait_for_gpu(*gpu);
#endif
}

std::shared_ptr<void> select_gpu([[maybe_unused]] Gpu gpu) {
#if EDDYLINE_CUDA
  if (gpu) return make_gpu_current(*gpu);
#endif
  return nullptr;
}

}  // namespace eddyline
