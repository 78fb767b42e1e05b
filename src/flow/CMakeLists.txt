eddyline_layer(flow
  SOURCES blow_up.cpp boundary_layout.cpp clock.cpp drive.cpp noise.cpp sites.cpp
  PUBLIC eddyline::elliptic eddyline::expression eddyline::geometry)
