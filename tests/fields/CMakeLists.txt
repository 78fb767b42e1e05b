eddyline_tests(fields
  SOURCES field_files_test.cpp mean_flow_test.cpp
  LIBRARIES eddyline::study output_readers)

# One test for all, since the readers take longer to load than to run.
eddyline_python_test(Fields.AreReadByTheRealTools read_back.py
  NEEDS numpy h5py xarray h5netcdf dask vtkmodules)
