eddyline_tests(report
  SOURCES chart_test.cpp html_test.cpp report_test.cpp
  LIBRARIES eddyline::study output_readers)

eddyline_python_test(Report.InABrowser read_back.py CASES InABrowser NEEDS chromium)
eddyline_python_test(Report.InCsvFiles read_back.py CASES InCsvFiles)
