eddyline_layer(geometry
  SOURCES
    blunting.cpp body.cpp cut_cpu.cpp figure_edges.cpp footprint.cpp joints.cpp movers.cpp
    moving.cpp outlines.cpp regions.cpp solids.cpp
  CUDA_SOURCES cut_cuda.cu
  PUBLIC eddyline::expression eddyline::grid)
