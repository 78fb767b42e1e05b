eddyline_tests(scene
  SOURCES
    cad_files_test.cpp
    editor_test.cpp events_test.cpp format_test.cpp limits_test.cpp overrides_test.cpp
    picture_test.cpp random_edits_test.cpp refine_test.cpp refusals_test.cpp saving_test.cpp
    scalars_and_movement_test.cpp shape_files_test.cpp shapes_test.cpp video_keys_test.cpp
    wind_edit_test.cpp yaml_test.cpp
  LIBRARIES eddyline::scene output_readers cad_samples)

# The fixtures are built in, so that the program runs from any folder on any machine.
foreach(name version-1 events-1)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name}.yaml)
  file(READ ${name}.yaml fixture)
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"yaml(@fixture@)yaml\"\n" @ONLY)
endforeach()
target_include_directories(scene_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
file(GLOB shapes_fixture CONFIGURE_DEPENDS shapes-1/*)
eddyline_embed(scene_tests shapes_fixture ${shapes_fixture})
