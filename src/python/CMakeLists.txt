# The compiled part of the Python package. build/python/ gets both parts, so that it can be imported.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module
  OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

eddyline_sources(sources)
set(CMAKE_COMPILE_WARNING_AS_ERROR OFF) # for nanobind's own files
nanobind_add_module(core STABLE_ABI NB_SUPPRESS_WARNINGS NOMINSIZE NOSTRIP ${sources})
target_link_libraries(core PRIVATE eddyline::app eddyline::control)
target_link_options(core PRIVATE LINKER:--exclude-libs,ALL)
eddyline_compile_by_folder(core ${sources})

set(packages ${PROJECT_BINARY_DIR}/python)
set_target_properties(core PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${packages}/_eddyline COMPILE_WARNING_AS_ERROR ${EDDYLINE_WERROR})
file(MAKE_DIRECTORY ${packages}/_eddyline)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/python/eddyline ${packages}/eddyline SYMBOLIC)
file(GLOB beside_core CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/python/_eddyline/*.*)
foreach(path IN LISTS beside_core ITEMS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/eddyline-svg)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${path} ${packages}/_eddyline/${name} SYMBOLIC)
endforeach()
