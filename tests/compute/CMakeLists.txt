eddyline_tests(compute WITH_KERNELS
  SOURCES block_cache_test.cpp cpu_test.cpp float_pair_test.cpp machine_test.cpp
  CUDA_SOURCES cuda_test.cu
  LIBRARIES eddyline::compute)
if(EDDYLINE_CUDA)
  eddyline_python_test(CompiledKernels.DoNoDoubleArithmeticForEachCellInSinglePrecision
    compiled_kernels_test.py NEEDS cuobjdump c++filt)
endif()
