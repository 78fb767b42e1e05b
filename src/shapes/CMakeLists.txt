eddyline_layer(shapes SOURCES outline.cpp PUBLIC eddyline::geometry eddyline::expression)
