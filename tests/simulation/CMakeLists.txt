eddyline_tests(simulation SOURCES change_test.cpp drag_test.cpp replay_test.cpp simulation_test.cpp
    stir_test.cpp LIBRARIES eddyline::scene)
eddyline_tests(markers WITH_KERNELS
  SOURCES dye_test.cpp host_markers.cpp tracers_test.cpp
  CUDA_SOURCES host_markers_cuda.cu
  LIBRARIES eddyline::scene)
