cmake_minimum_required(VERSION 3.25)
project(Eddyline VERSION 0.2.0 LANGUAGES CXX)

if(SKBUILD)
  include(cmake/conda.cmake)
endif()
include(cmake/toolchain.cmake)
include(cmake/layers.cmake)
include(cmake/embed.cmake)
include(cmake/window.cmake)
include(cmake/mpi.cmake)

# Each layer may include only those before it.
set(EDDYLINE_LAYERS
    compute storage expression grid geometry setup shapes scene statistics elliptic flow markers
    simulation render output run campaign control live screen viewer bench app python)

option(EDDYLINE_PYTHON "Build the Python package, which needs nanobind" OFF)
foreach(layer IN LISTS EDDYLINE_LAYERS)
  if((EDDYLINE_VIEWER OR NOT layer MATCHES "^(screen|viewer)$")
     AND (EDDYLINE_PYTHON OR NOT layer STREQUAL "python"))
    add_subdirectory(src/${layer})
  endif()
endforeach()

if(SKBUILD)
  include(cmake/wheel.cmake)
else()
  include(cmake/install.cmake)
endif()

option(EDDYLINE_TESTS "Build the tests" ON)
if(EDDYLINE_FUZZ)
  add_subdirectory(tests/fuzz)
elseif(EDDYLINE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
