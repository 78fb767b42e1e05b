# What `./dev fuzz` adds to environment.yml.
channels:
  - conda-forge
dependencies:
  - clang-22
  - compiler-rt 22.*
