# What `./dev test` adds to environment.yml: other people's readers of the files that Eddyline writes.
channels:
  - conda-forge
dependencies:
  - numpy >=1.24,<3
