eddyline_layer(grid SOURCES grid.cpp PUBLIC eddyline::compute)
