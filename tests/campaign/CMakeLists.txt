eddyline_tests(campaign
  SOURCES
    case_table_test.cpp dispatcher_test.cpp extrapolation_test.cpp gpu_shares_test.cpp random_studies_test.cpp
    validation_test.cpp
  LIBRARIES eddyline::campaign output_readers)
