eddyline_layer(compute
  SOURCES
    block_cache.cpp control_groups.cpp cpu.cpp devices.cpp gpu_code.cpp gpu_sharing.cpp
  CUDA_SOURCES cuda.cu cuda_devices.cu
  PUBLIC OpenMP::OpenMP_CXX fmt::fmt)

list(JOIN eddyline_gpu_code "," architectures)
configure_file(build_facts.inc.in build_facts.inc)
target_include_directories(eddyline_compute PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
