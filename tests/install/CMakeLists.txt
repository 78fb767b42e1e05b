add_test(NAME Archive.RunsFromAnyFolderWithItsOwnLibraries
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/archive_test.sh ${CMAKE_CPACK_COMMAND} ${PROJECT_BINARY_DIR})
set_tests_properties(Archive.RunsFromAnyFolderWithItsOwnLibraries PROPERTIES TIMEOUT 600)
add_test(NAME Completion.OffersCommandsOptionsValuesAndScenes
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/completion_test.sh $<TARGET_FILE:eddyline>)
