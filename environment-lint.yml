# What `./dev lint` adds to environment.yml.
channels:
  - conda-forge
dependencies:
  - clang-tools 22.*
  - clang-22  # the built-in headers, without which clang-tidy parses nothing
  - shellcheck >=0.9,<1
  - ruff >=0.6,<1
  - mypy >=1.11,<3
  - cuda-version 13.0.*  # this and the next three are for reading the CUDA code
  - cuda-nvcc-dev_linux-64
  - cuda-cudart-dev
  - libcurand-dev
