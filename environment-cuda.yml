# What ./dev adds to environment.yml where it finds an NVIDIA driver or nvcc.
channels:
  - conda-forge
dependencies:
  - cuda-version 13.0.*
  - cuda-nvcc
  - cuda-cudart-dev
