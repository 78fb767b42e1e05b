eddyline_tests(storage
  SOURCES archive_test.cpp checkpoint_file_test.cpp
  LIBRARIES eddyline::storage output_readers)
