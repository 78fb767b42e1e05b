eddyline_layer(geometry
  SOURCES body.cpp figure_edges.cpp footprint.cpp joints.cpp outlines.cpp regions.cpp solids.cpp
  PUBLIC eddyline::grid)
