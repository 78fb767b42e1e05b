# What `./dev test` adds to environment.yml: other people's readers of Eddyline's files, a compiler cache,
# and what builds the Python package.
channels:
  - conda-forge
dependencies:
  - numpy >=1.24,<3
  - h5py >=3.8,<4
  - xarray >=2024.1
  - h5netcdf >=1.3,<2
  - dask-core >=2024.1  # for xarray.open_mfdataset
  - jsonschema >=4,<5
  - pyyaml >=6,<7
  - vtk-base >=9.3,<10
  - sqlite >=3.40,<4  # for VTK; an older one would overwrite the library that Python and mypy use
  - python >=3.12,<4
  - nanobind >=2.10,<4
  - ccache >=4.8,<5  # for EDDYLINE_CACHE
