# One library for each folder of src/, and one test program for each folder of tests/.

# Most of a file's time goes on the standard library and on GoogleTest, so each is compiled once.
# Files must still include what they use, since `./dev lint FILE` reads them without these.
function(eddyline_precompile holder)
  file(CONFIGURE OUTPUT ${holder}.cpp CONTENT "")
  add_library(${holder} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${holder}.cpp)
  target_link_libraries(${holder} PRIVATE OpenMP::OpenMP_CXX fmt::fmt)
  set(headers
    algorithm array chrono cmath deque filesystem fstream functional map memory numeric optional
    ranges set span string tuple variant vector fmt/format.h ${ARGN})
  list(TRANSFORM headers REPLACE ".+" "$<$<COMPILE_LANGUAGE:CXX>:<\\0$<ANGLE-R>>")
  target_precompile_headers(${holder} PRIVATE ${headers})
endfunction()

if(EDDYLINE_FUZZ) # which runs on one thread; with this flag Clang passes over OpenMP's pragmas
  set(OpenMP_CXX_FLAGS -fopenmp=libgomp)
  set(OpenMP_CXX_LIB_NAMES gomp)
  find_library(OpenMP_gomp_LIBRARY gomp REQUIRED)
endif()
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(fmt REQUIRED)
eddyline_precompile(layer_headers)

# The sources in this folder and below it. Programs' own files are left out, and so are folders that
# have their own build file.
function(eddyline_sources result)
  set(here ${CMAKE_CURRENT_SOURCE_DIR})
  file(GLOB_RECURSE files RELATIVE ${here} CONFIGURE_DEPENDS *.cpp *.cu)
  list(FILTER files EXCLUDE REGEX "(^|_)main[.]cpp$")
  if(NOT EDDYLINE_CUDA)
    list(FILTER files EXCLUDE REGEX "[.]cu$")
  endif()
  file(GLOB_RECURSE build_files RELATIVE ${here} */CMakeLists.txt)
  foreach(build_file IN LISTS build_files)
    cmake_path(GET build_file PARENT_PATH folder)
    list(FILTER files EXCLUDE REGEX "^${folder}/")
  endforeach()
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# The files of a folder use much the same templates, so they are compiled as one, in a third of the
# time. Their private names must therefore differ. Kernels for a back end stay apart.
function(eddyline_compile_by_folder target)
  foreach(source IN LISTS ARGN)
    if(source MATCHES "[.]cpp$" AND NOT source MATCHES "(^|[/_])cpu[_.]")
      cmake_path(GET source PARENT_PATH folder)
      string(MAKE_C_IDENTIFIER "in_${folder}" group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_MODE GROUP EXPORT_COMPILE_COMMANDS OFF)
  # GCC takes an included file for a header, whose classes should not use private types.
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>")

  # This is never built. It gives editors and the lint a command for each file by itself.
  add_library(${target}_by_file OBJECT EXCLUDE_FROM_ALL ${ARGN})
  foreach(property IN ITEMS INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
    set_property(TARGET ${target}_by_file PROPERTY ${property} $<TARGET_PROPERTY:${target},${property}>)
  endforeach()
  target_include_directories(${target}_by_file SYSTEM PRIVATE
    "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,INCLUDE,/include(/|$)>")
endfunction()

# eddyline_layer(NAME [PUBLIC ...] [PRIVATE ...])
function(eddyline_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  eddyline_sources(sources)
  add_library(eddyline_${name} STATIC ${sources})
  add_library(eddyline::${name} ALIAS eddyline_${name})
  target_include_directories(eddyline_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(eddyline_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  target_precompile_headers(eddyline_${name} REUSE_FROM layer_headers)
  eddyline_compile_by_folder(eddyline_${name} ${sources})
endfunction()

set(eddyline_unoptimised "$<$<COMPILE_LANGUAGE:CXX>:-O0>")

# eddyline_tests(NAME [WITH_KERNELS] [EXCEPT FILE...] LIBRARIES ...) makes the program NAME_tests of
# this folder's sources. It is optimised only if it compiles kernels of its own; else the work is in
# the layers.
function(eddyline_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "WITH_KERNELS" "" "EXCEPT;LIBRARIES")
  eddyline_sources(sources)
  list(REMOVE_ITEM sources "" ${arg_EXCEPT})
  add_executable(${name}_tests ${sources})
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_tests PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  if(NOT arg_WITH_KERNELS)
    target_compile_options(${name}_tests PRIVATE ${eddyline_unoptimised})
    target_precompile_headers(${name}_tests REUSE_FROM test_headers)
  endif()
  eddyline_compile_by_folder(${name}_tests ${sources})
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

# eddyline_python_test(NAME SCRIPT [CASES ...] [NEEDS ...]) runs a script of unittest against the
# program. It is skipped where a module or a command that it NEEDS is missing.
function(eddyline_python_test name script)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "CASES;NEEDS")
  list(JOIN arg_NEEDS " " needs)
  add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/tests/support/python_test.sh
    $<TARGET_FILE:eddyline> "${needs} " ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${arg_CASES})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endfunction()
