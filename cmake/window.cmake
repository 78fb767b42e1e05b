# Whether the live window is built. Its layers find their own libraries.

find_library(IMPLOT_LIBRARY implot) # the rarest of them, and it has no CMake package
if(IMPLOT_LIBRARY)
  set(implot_found ON)
else()
  set(implot_found OFF)
endif()
option(EDDYLINE_VIEWER "Build the live window, eddyline-view" ${implot_found})
