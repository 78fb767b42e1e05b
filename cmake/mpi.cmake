# Whether eddyline-mpi is built. No other program links MPI.

set(MPI_CXX_SKIP_MPICXX ON) # only its C interface is used
if(EDDYLINE_MPI)
  find_package(MPI 3 REQUIRED COMPONENTS CXX)
elseif(NOT DEFINED EDDYLINE_MPI)
  find_package(MPI 3 QUIET COMPONENTS CXX)
endif()
option(EDDYLINE_MPI "Build eddyline-mpi, for sweeps on a cluster" ${MPI_FOUND})
