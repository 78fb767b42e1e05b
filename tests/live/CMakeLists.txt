eddyline_tests(live
  SOURCES
    checkpoint_test.cpp command_queue_test.cpp files_test.cpp live_run_test.cpp pacing_test.cpp
    replay_test.cpp shape_files_test.cpp solver_loop_test.cpp traces_test.cpp
  LIBRARIES eddyline::live output_readers)
