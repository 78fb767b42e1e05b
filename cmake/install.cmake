# What `cmake --install` puts where, and the archive that CPack makes of it.

include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)
set(private_libraries lib/eddyline)
file(RELATIVE_PATH way_to_libraries /${CMAKE_INSTALL_BINDIR} /${private_libraries})
set(own_rpath $ORIGIN/${way_to_libraries})

set(programs eddyline)
if(EDDYLINE_VIEWER)
  list(APPEND programs eddyline-view)
  # Conda's ImGui links SDL 2, which loads SDL 3 by name.
  cmake_path(GET IMGUI_LIBRARY PARENT_PATH imgui_folder)
  file(GLOB loaded_by_name ${imgui_folder}/libSDL3.so.0)
  install(FILES packaging/eddyline.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES assets/eddyline.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()
# If CMake had to change the search path on installing, it would pad the built programs' with empty
# entries, and those load libraries from whatever folder a program is run in.
set(search_path INSTALL_RPATH ${own_rpath} INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
set_target_properties(${programs} PROPERTIES ${search_path})
# The renderer of drawings has a folder for the libraries that only it needs. Cairo links X11, which
# a cluster may lack, and the window must not find that copy in place of the system's.
set_target_properties(eddyline-svg PROPERTIES ${search_path})
set_target_properties(eddyline-svg PROPERTIES INSTALL_RPATH "${own_rpath}/svg;${own_rpath}")
install(TARGETS ${programs} eddyline-svg)
add_custom_target(programs)
add_dependencies(programs ${programs} eddyline-svg)

list(TRANSFORM programs PREPEND ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ OUTPUT_VARIABLE built_programs)
configure_file(cmake/bundle.cmake.in bundle.cmake @ONLY)
install(SCRIPT ${PROJECT_BINARY_DIR}/bundle.cmake)

# It must use the MPI that it was built with, so it goes in no archive.
if(EDDYLINE_MPI)
  set_target_properties(eddyline-mpi PROPERTIES ${search_path})
  install(TARGETS eddyline-mpi COMPONENT mpi)
  add_dependencies(programs eddyline-mpi)
endif()

install(FILES packaging/eddyline.bash RENAME eddyline
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES assets/scene.schema.json tools/sweep.slurm
  DESTINATION ${CMAKE_INSTALL_DATADIR}/eddyline)
set(manual ${CMAKE_INSTALL_DATADIR}/doc/eddyline)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${manual})
install(DIRECTORY docs examples scenes DESTINATION ${manual})
install(DIRECTORY assets DESTINATION ${manual} FILES_MATCHING PATTERN *.png PATTERN report EXCLUDE)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME eddyline-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} main /)
set(CPACK_STRIP_FILES ON)
include(CPack)
