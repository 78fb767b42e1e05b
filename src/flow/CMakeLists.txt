eddyline_layer(flow
  SOURCES
    blow_up.cpp boundary_layout.cpp clock.cpp contacts.cpp cpu_double.cpp cpu_single.cpp drive.cpp
    face_grid.cpp flow_past.cpp mounts.cpp moving_bodies.cpp noise.cpp saved_flow.cpp
    scalar_layout.cpp scalars_cpu.cpp sites.cpp
  CUDA_SOURCES cuda_double.cu cuda_single.cu scalars_cuda.cu
  PUBLIC eddyline::elliptic eddyline::expression eddyline::geometry eddyline::storage)
