eddyline_tests(render
  SOURCES auto_range_test.cpp bodies_test.cpp made_flow.cpp palette_test.cpp renderer_test.cpp
  CUDA_SOURCES gpu_test.cu
  LIBRARIES eddyline::render)
