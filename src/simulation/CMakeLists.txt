find_package(Eigen3 REQUIRED NO_MODULE)

eddyline_layer(simulation PUBLIC eddyline::markers PRIVATE Eigen3::Eigen)
