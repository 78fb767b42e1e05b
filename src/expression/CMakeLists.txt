find_package(fmt CONFIG REQUIRED)

eddyline_layer(expression
  SOURCES expression.cpp parser.cpp spelling.cpp tokens.cpp
  PUBLIC eddyline::compute
  PRIVATE fmt::fmt)
