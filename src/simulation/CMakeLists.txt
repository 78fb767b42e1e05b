eddyline_layer(simulation
  SOURCES snapshot.cpp
  PUBLIC eddyline::geometry)
