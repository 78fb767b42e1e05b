eddyline_tests(series SOURCES averaging_test.cpp trace_test.cpp LIBRARIES eddyline::series)
