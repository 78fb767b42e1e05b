eddyline_tests(elliptic WITH_KERNELS SOURCES helmholtz_test.cpp poisson_test.cpp LIBRARIES eddyline::elliptic)
