find_package(Eigen3 REQUIRED NO_MODULE)

eddyline_layer(simulation PUBLIC eddyline::markers PRIVATE Eigen3::Eigen)
# Its sums must not depend on the number of threads.
set_source_files_properties(steady/fast_forward.cpp PROPERTIES
  COMPILE_DEFINITIONS EIGEN_DONT_PARALLELIZE SKIP_PRECOMPILE_HEADERS ON)
