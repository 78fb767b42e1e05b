eddyline_tests(fields
  SOURCES field_files_test.cpp mean_flow_test.cpp
  LIBRARIES eddyline::study output_readers)

# One test for all, since the readers take longer to load than to run.
add_test(NAME Fields.AreReadByTheRealTools
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/read_back.sh $<TARGET_FILE:eddyline>)
set_tests_properties(Fields.AreReadByTheRealTools PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
