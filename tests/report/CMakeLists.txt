eddyline_tests(report
  SOURCES chart_test.cpp html_test.cpp report_test.cpp
  LIBRARIES eddyline::study output_readers)

foreach(case IN ITEMS InABrowser InCsvFiles)
  add_test(NAME Report.${case}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/read_back.sh $<TARGET_FILE:eddyline> ${case})
  set_tests_properties(Report.${case} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
