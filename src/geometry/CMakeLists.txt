eddyline_layer(geometry SOURCES body.cpp solids.cpp PUBLIC eddyline::grid)
