# What EDDYLINE_MPI=ON adds to environment.yml, for eddyline-mpi.
channels:
  - conda-forge
dependencies:
  - openmpi 4.1.*
