eddyline_tests(render WITH_KERNELS
  SOURCES aim_test.cpp auto_range_test.cpp background_test.cpp bodies_test.cpp captions_test.cpp
    contours_test.cpp derived_test.cpp made_flow.cpp marked_run.cpp overlays_test.cpp
    palette_test.cpp preview_test.cpp renderer_test.cpp
  CUDA_SOURCES gpu_test.cu
  LIBRARIES eddyline::render eddyline::scene)
