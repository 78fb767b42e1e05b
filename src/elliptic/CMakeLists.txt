eddyline_layer(elliptic
  SOURCES
    dissection.cpp fourier_plan.cpp level.cpp multigrid_cpu.cpp network.cpp network_inverse.cpp
  CUDA_SOURCES multigrid_cuda.cu
  PUBLIC eddyline::grid)
