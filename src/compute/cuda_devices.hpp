// The part of devices.hpp that only the CUDA runtime can answer.
#pragma once

namespace eddyline {

double gpu_copy_bandwidth(int device);

}  // namespace eddyline
