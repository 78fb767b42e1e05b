eddyline_tests(expression SOURCES expression_test.cpp LIBRARIES eddyline::expression)
