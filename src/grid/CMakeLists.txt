eddyline_layer(grid SOURCES grid.cpp stretching.cpp PUBLIC eddyline::compute)
