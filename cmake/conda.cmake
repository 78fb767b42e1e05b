# For pip, on a machine that has only a compiler: the libraries of environment.yml, and the CUDA
# compiler if there is a GPU, go from conda-forge into the build folder.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter)
set(conda_prefix ${PROJECT_BINARY_DIR}/conda)

file(STRINGS environment.yml packages REGEX "^  - ")
list(TRANSFORM packages REPLACE "^  - | *#.*" "")
list(FILTER packages EXCLUDE REGEX "^(conda-forge|gxx_|sysroot_|cmake|ninja|ffmpeg|gtest)")

execute_process(COMMAND ${PROJECT_SOURCE_DIR}/tools/cuda-architectures
  RESULT_VARIABLE lacks_gpu OUTPUT_QUIET)
if(DEFINED ENV{EDDYLINE_CUDA})
  set(EDDYLINE_CUDA $ENV{EDDYLINE_CUDA} CACHE BOOL "")
elseif(lacks_gpu AND NOT DEFINED ENV{CUDAARCHS})
  set(EDDYLINE_CUDA OFF CACHE BOOL "")
else()
  set(EDDYLINE_CUDA ON CACHE BOOL "")
endif()
if(EDDYLINE_CUDA)
  file(STRINGS environment-cuda.yml version REGEX "^  - cuda-version")
  string(REPLACE "  - " "" version "${version}")
  list(APPEND packages ${version} cuda-nvcc-impl cuda-cudart-static)
  set(CMAKE_CUDA_COMPILER ${conda_prefix}/bin/nvcc)
  set(CMAKE_CUDA_HOST_COMPILER ${CMAKE_CXX_COMPILER})
else()
  set(CMAKE_CUDA_COMPILER NOTFOUND)
endif()

message(STATUS "Getting the libraries from conda-forge")
execute_process(COMMAND ${Python_EXECUTABLE} ${PROJECT_SOURCE_DIR}/packaging/conda_install.py
  ${conda_prefix} ${packages} COMMAND_ERROR_IS_FATAL ANY)
list(PREPEND CMAKE_PREFIX_PATH ${conda_prefix})
