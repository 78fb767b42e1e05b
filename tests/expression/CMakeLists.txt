eddyline_tests(expression SOURCES expression_test.cpp on_grid_test.cpp LIBRARIES eddyline::expression)
