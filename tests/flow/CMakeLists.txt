eddyline_tests(flow SOURCES clock_test.cpp LIBRARIES eddyline::flow)
