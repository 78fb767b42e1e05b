find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

foreach(folder IN LISTS EDDYLINE_LAYERS ITEMS physics tools)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
