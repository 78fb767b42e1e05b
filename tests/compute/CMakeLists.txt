eddyline_tests(compute WITH_KERNELS SOURCES block_cache_test.cpp cpu_test.cpp CUDA_SOURCES cuda_test.cu LIBRARIES eddyline::compute)
