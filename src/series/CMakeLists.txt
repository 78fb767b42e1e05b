eddyline_layer(series
  SOURCES averaging.cpp mean_error.cpp spectrum.cpp trace.cpp
  PUBLIC eddyline::output)
