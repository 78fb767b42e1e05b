eddyline_layer(geometry
  SOURCES
    body.cpp figure_edges.cpp footprint.cpp joints.cpp movers.cpp moving.cpp outlines.cpp
    regions.cpp solids.cpp
  PUBLIC eddyline::expression eddyline::grid)
