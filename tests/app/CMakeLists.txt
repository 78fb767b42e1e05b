eddyline_tests(app
  SOURCES command_line_test.cpp console_test.cpp program.cpp render_command_test.cpp resume_test.cpp
    run_command_test.cpp video_command_test.cpp
  LIBRARIES eddyline::app output_readers)
add_dependencies(app_tests eddyline)
