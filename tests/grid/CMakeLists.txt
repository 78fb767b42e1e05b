eddyline_tests(grid SOURCES grid_test.cpp stretching_test.cpp LIBRARIES eddyline::grid)
