eddyline_layer(simulation
  SOURCES body_archive.cpp cpu_double.cpp cpu_single.cpp dye_grid.cpp flow_average.cpp
    flow_average_cpu.cpp focus.cpp glides.cpp itinerary.cpp markers.cpp markers_cpu.cpp
    memory_estimate.cpp simulation.cpp snapshot.cpp steady_judge.cpp stirring.cpp thin_wall_forecast.cpp
  CUDA_SOURCES cuda_double.cu cuda_single.cu flow_average_cuda.cu markers_cuda.cu
  PUBLIC eddyline::flow)
