eddyline_layer(flow
  SOURCES
    blow_up.cpp boundary_layout.cpp clock.cpp contacts.cpp cpu_double.cpp cpu_single.cpp
    disturbance.cpp drive.cpp face_grid.cpp film_shear.cpp flow_past.cpp mounts.cpp moving_bodies.cpp noise.cpp
    outlet_layout.cpp sample_points.cpp saved_flow.cpp scalar_layout.cpp scalars_cpu.cpp sites.cpp
    squeeze.cpp surroundings.cpp symmetry.cpp upstream_flow.cpp
  CUDA_SOURCES cuda_double.cu cuda_single.cu scalars_cuda.cu
  PUBLIC eddyline::elliptic eddyline::expression eddyline::geometry eddyline::storage)
