// The part of devices.hpp and exchange.hpp that only the CUDA runtime can answer.
#pragma once

#include "compute/devices.hpp"
#include "compute/memory.hpp"

namespace eddyline {

/// The GPUs that the driver lists, whether or not the program has code for them.
GpuSurvey ask_driver();

double gpu_copy_bandwidth(int device);

std::shared_ptr<void> allocate_on_gpu(int device, std::size_t bytes);
void copy_rows_on_gpu(int device, const RowCopy& copy);
void wait_for_gpu(int device);
std::shared_ptr<void> make_gpu_current(int device);

}  // namespace eddyline
