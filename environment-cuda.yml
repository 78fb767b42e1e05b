# What ./dev adds to environment.yml for the CUDA back end.
channels:
  - conda-forge
dependencies:
  - cuda-version 13.0.*
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-cuobjdump  # with which a test reads the compiled kernels
