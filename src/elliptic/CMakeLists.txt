eddyline_layer(elliptic SOURCES level.cpp PUBLIC eddyline::grid)
