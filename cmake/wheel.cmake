# What goes into the wheel, besides the files of python/.

find_program(PATCHELF_PROGRAM patchelf REQUIRED)
# The script finds their libraries by this path, and then replaces it.
set_target_properties(core eddyline-svg PROPERTIES
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH ${conda_prefix}/lib)
install(TARGETS core eddyline-svg DESTINATION _eddyline)
configure_file(cmake/wheel_libraries.cmake.in wheel_libraries.cmake @ONLY)
install(SCRIPT ${PROJECT_BINARY_DIR}/wheel_libraries.cmake)
