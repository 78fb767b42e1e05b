find_package(fmt CONFIG REQUIRED)

eddyline_layer(expression
  SOURCES expression.cpp interval.cpp parser.cpp rate.cpp separation.cpp spelling.cpp tokens.cpp
  PUBLIC eddyline::compute
  PRIVATE fmt::fmt)
