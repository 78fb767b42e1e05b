# Whether eddyline-mpi is built. No other program links MPI. It is not looked for unasked, since
# that search stops CMake on a system that has Open MPI's programs without its headers.

option(EDDYLINE_MPI "Build eddyline-mpi, for sweeps on a cluster" OFF)
if(EDDYLINE_MPI)
  set(MPI_CXX_SKIP_MPICXX ON) # only its C interface is used
  find_package(MPI 3 REQUIRED COMPONENTS CXX)
endif()
