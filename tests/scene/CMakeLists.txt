eddyline_tests(scene
  SOURCES format_test.cpp overrides_test.cpp refusals_test.cpp yaml_test.cpp
  LIBRARIES eddyline::scene)

# The fixture is built in, so that the program runs from any folder on any machine.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS version-1.yaml)
file(READ version-1.yaml fixture)
file(CONFIGURE OUTPUT version-1.inc CONTENT "R\"yaml(@fixture@)yaml\"\n" @ONLY)
target_include_directories(scene_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
