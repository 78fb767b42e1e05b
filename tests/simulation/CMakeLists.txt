eddyline_tests(simulation SOURCES change_test.cpp drag_test.cpp replay_test.cpp simulation_test.cpp
    stir_test.cpp LIBRARIES eddyline::scene)
