# Language standards, optimisation, warnings, and whether CUDA is built.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

execute_process(COMMAND ${PROJECT_SOURCE_DIR}/tools/cuda-architectures OUTPUT_VARIABLE machine)
string(REGEX MATCH "^([^\n]*)\n([^\n]*)" machine "${machine}")
set(architectures_here "${CMAKE_MATCH_1}")
set(why_not_here "${CMAKE_MATCH_2}")

include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER AND NOT why_not_here)
  set(cuda_found ON)
else()
  set(cuda_found OFF)
endif()
option(EDDYLINE_CUDA "Build the CUDA back end" ${cuda_found})
if(why_not_here AND NOT EDDYLINE_CUDA)
  set(EDDYLINE_WHY_NO_CUDA "${why_not_here}")
  message(STATUS "Building for the CPU only, since ${why_not_here}")
endif()
option(EDDYLINE_WERROR "Treat warnings as errors" OFF)
option(EDDYLINE_FUZZ "Build the fuzzers, with Clang and its sanitizers, in place of the tests" OFF)

if(EDDYLINE_CUDA)
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES ${architectures_here})
  endif()
  set(CMAKE_CUDA_RUNTIME_LIBRARY Static) # so that the program starts where there is no driver
  enable_language(CUDA)
  if(CMAKE_VERSION VERSION_LESS 3.25.2) # as in Debian 12; it does not know that nvcc has C++20
    set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
    set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
  endif()
  set(CMAKE_CUDA_STANDARD 20)
  set(CMAKE_CUDA_STANDARD_REQUIRED ON)
  find_package(CUDAToolkit 13.0 REQUIRED)

  # For the program to tell which GPUs it can use. `all` and `all-major` serve any from Turing on.
  set(eddyline_gpu_code ${CMAKE_CUDA_ARCHITECTURES})
  if(CMAKE_CUDA_ARCHITECTURES MATCHES "^all")
    set(eddyline_gpu_code 75)
  elseif(CMAKE_CUDA_ARCHITECTURES STREQUAL "native")
    set(eddyline_gpu_code ${CMAKE_CUDA_ARCHITECTURES_NATIVE})
  endif()
endif()

# The cache goes by content, so it serves other checkouts too. It must trust precompiled headers.
set(EDDYLINE_CACHE "" CACHE PATH "A folder in which ccache keeps compiled files; none if empty")
if(EDDYLINE_CACHE)
  find_program(CCACHE_PROGRAM ccache REQUIRED)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM} cache_dir=${EDDYLINE_CACHE}/objects max_size=2G
    base_dir=${PROJECT_SOURCE_DIR} compiler_check=content depend_mode=true
    sloppiness=pch_defines,time_macros)
  set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

# The layers also go into the Python module, which shows none of their symbols.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fPIC;-fvisibility=hidden>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-fPIC,-fvisibility=hidden>")
# Neither math flag changes a result; both are needed for loops with selects to vectorise.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>"
  "$<$<COMPILE_LANGUAGE:CXX>:-fno-math-errno;-fno-trapping-math>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;-Xcompiler=-Wall,-Wextra,-Wno-missing-field-initializers>")
# One vector form of each loop is as fast here as GCC's usual three, and compiles in half the time.
add_compile_options(
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=vect-epilogues-nomask=0;-fno-tree-slp-vectorize>")
# Most files then compile without collecting garbage, which takes a tenth of their time. In kB.
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=524288>")
if(EDDYLINE_FUZZ)
  # Tracing every comparison would take a quarter of the time, and the dictionary has the keywords.
  add_compile_options(-O1 -fsanitize=address,undefined,float-cast-overflow,fuzzer-no-link
    -fno-sanitize-coverage=trace-cmp -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -gline-tables-only -w)
  add_link_options(-fsanitize=address,undefined,fuzzer)
endif()
add_compile_definitions(EDDYLINE_CUDA=$<BOOL:${EDDYLINE_CUDA}>)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${EDDYLINE_WERROR})
