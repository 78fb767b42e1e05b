eddyline_layer(compute
  SOURCES
    block_cache.cpp cpu.cpp devices.cpp gpu_sharing.cpp
  CUDA_SOURCES cuda.cu cuda_devices.cu
  PUBLIC OpenMP::OpenMP_CXX fmt::fmt)
