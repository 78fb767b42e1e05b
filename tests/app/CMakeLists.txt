eddyline_tests(app
  SOURCES
    command_line_test.cpp console_test.cpp error_bars_test.cpp keeping_results_test.cpp program.cpp
    render_command_test.cpp resume_test.cpp run_command_test.cpp strangers_test.cpp
    sweep_command_test.cpp video_command_test.cpp
  LIBRARIES eddyline::app output_readers)
file(GLOB sweep_samples CONFIGURE_DEPENDS sweep-1/*)
eddyline_embed(app_tests sweep_sample ${sweep_samples})
add_dependencies(app_tests eddyline)
if(EDDYLINE_MPI)
  add_dependencies(app_tests eddyline-mpi)
endif()
set_source_files_properties(sweep_command_test.cpp PROPERTIES
  COMPILE_DEFINITIONS EDDYLINE_MPIRUN="$<$<BOOL:${EDDYLINE_MPI}>:${MPIEXEC_EXECUTABLE}>")
