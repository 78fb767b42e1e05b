eddyline_layer(geometry SOURCES body.cpp footprint.cpp regions.cpp solids.cpp PUBLIC eddyline::grid)
