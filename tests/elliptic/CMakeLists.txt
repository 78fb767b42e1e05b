eddyline_tests(elliptic WITH_KERNELS SOURCES dissection_test.cpp helmholtz_test.cpp poisson_test.cpp
  LIBRARIES eddyline::elliptic)
