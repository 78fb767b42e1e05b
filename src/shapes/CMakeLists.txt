find_package(fmt CONFIG REQUIRED)

# FindPNG would ask for zlib's headers too.
find_path(LIBPNG_INCLUDE_DIR png.h REQUIRED)
find_library(LIBPNG_LIBRARY png REQUIRED)

eddyline_layer(shapes
  SOURCES
    airfoil_file.cpp contours.cpp implicit.cpp naca.cpp outline.cpp page.cpp
    placing.cpp png_mask.cpp png_pixels.cpp point_table.cpp polygon_file.cpp spline.cpp
    staircase.cpp text.cpp
  PUBLIC eddyline::geometry eddyline::expression
  PRIVATE fmt::fmt ${LIBPNG_LIBRARY})
target_include_directories(eddyline_shapes SYSTEM PRIVATE ${LIBPNG_INCLUDE_DIR})

add_subdirectory(drawing)
add_subdirectory(cad)
