eddyline_tests(elliptic SOURCES poisson_test.cpp LIBRARIES eddyline::elliptic)
