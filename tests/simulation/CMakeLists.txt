eddyline_tests(simulation SOURCES simulation_test.cpp LIBRARIES eddyline::scene)
