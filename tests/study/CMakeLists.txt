eddyline_tests(study
  SOURCES
    checkpoint_test.cpp default_results_test.cpp estimates_test.cpp frame_writer_test.cpp
    geometry_benchmark_test.cpp oscillation_test.cpp random_runs_test.cpp resolution_test.cpp
    result_warnings_test.cpp run_events_test.cpp run_test.cpp running_statistics_test.cpp
    same_run_test.cpp scalar_outputs_test.cpp scale_benchmark_test.cpp stretched_outputs_test.cpp
    surfaces_test.cpp timeline_test.cpp
  LIBRARIES eddyline::study output_readers)
file(GLOB checkpoint_samples CONFIGURE_DEPENDS checkpoint-*.h5)
eddyline_embed(study_tests checkpoint_sample ${checkpoint_samples})

# A program of its own, since it replaces operator new.
eddyline_tests(memory SOURCES memory_estimate_test.cpp LIBRARIES eddyline::scene)
