eddyline_layer(simulation
  SOURCES cpu_double.cpp cpu_single.cpp glides.cpp itinerary.cpp simulation.cpp snapshot.cpp stirring.cpp
  CUDA_SOURCES cuda_double.cu cuda_single.cu
  PUBLIC eddyline::flow)
