eddyline_tests(compute SOURCES cpu_test.cpp CUDA_SOURCES cuda_test.cu LIBRARIES eddyline::compute)
