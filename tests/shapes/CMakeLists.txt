find_package(fmt CONFIG REQUIRED)

add_library(png_writer STATIC png_writer.cpp)
target_include_directories(png_writer SYSTEM PRIVATE ${LIBPNG_INCLUDE_DIR})
target_link_libraries(png_writer PUBLIC eddyline::grid PRIVATE ${LIBPNG_LIBRARY})

eddyline_tests(shapes
  SOURCES
    airfoil_test.cpp implicit_test.cpp mutation_test.cpp outline_test.cpp png_mask_test.cpp
    polygon_file_test.cpp svg_isolation_test.cpp svg_outline_test.cpp svg_test.cpp
  LIBRARIES eddyline::shapes fmt::fmt png_writer)
