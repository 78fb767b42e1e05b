eddyline_python_test(Schema.KeepsInStepWithTheReader schema_test.py NEEDS jsonschema yaml)
eddyline_python_test(Manual.ExamplesRun examples_test.py CASES Examples
  NEEDS jsonschema yaml numpy h5py xarray h5netcdf dask ffmpeg)
eddyline_python_test(Manual.BundledScenesRun examples_test.py CASES BundledScenes
  NEEDS jsonschema yaml)
