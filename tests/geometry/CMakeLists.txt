eddyline_tests(geometry WITH_KERNELS
  SOURCES blunting_test.cpp cut_cells_test.cpp distance_test.cpp index_test.cpp outlines_test.cpp
  CUDA_SOURCES index_cuda_test.cu
  LIBRARIES eddyline::geometry)
