eddyline_tests(geometry SOURCES cut_cells_test.cpp distance_test.cpp LIBRARIES eddyline::geometry)
