eddyline_layer(render
  SOURCES auto_range.cpp canvas_cpu.cpp oklab.cpp palette.cpp preview.cpp preview_layout.cpp
    renderer.cpp resampling.cpp survey.cpp viewport.cpp
  CUDA_SOURCES canvas_cuda.cu
  PUBLIC eddyline::simulation eddyline::expression eddyline::storage)
