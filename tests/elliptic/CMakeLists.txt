eddyline_tests(elliptic SOURCES helmholtz_test.cpp poisson_test.cpp LIBRARIES eddyline::elliptic)
