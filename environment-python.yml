# What the tests and examples of the Python package run in. `./dev test` installs it apart, into
# .env/python/, since PyTorch would replace the OpenMP library that the programs are built with.
channels:
  - conda-forge
dependencies:
  - python >=3.12,<3.14
  - numpy >=1.26,<3
  - gymnasium >=1.1,<2
  - pandas >=2,<4
  - xarray >=2024.1
  - h5py >=3.8,<4
  - scipy >=1.11,<2
  - pytorch >=2.4,<3 cpu_generic*
