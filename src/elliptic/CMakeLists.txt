eddyline_layer(elliptic
  SOURCES level.cpp multigrid_cpu.cpp network.cpp network_inverse.cpp
  CUDA_SOURCES multigrid_cuda.cu
  PUBLIC eddyline::grid)
