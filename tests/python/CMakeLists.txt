if(NOT EDDYLINE_PYTHON)
  return()
endif()

# ./dev installs environment-python.yml there.
cmake_path(GET Python_EXECUTABLE PARENT_PATH programs)
set(python_for_tests ${programs}/../python/bin:${programs})
foreach(name IN ITEMS Simulation Batch Arrays Commands Environments Examples)
  string(TOLOWER ${name}_test.py script)
  eddyline_python_test(Python.${name} ${script} NEEDS numpy gymnasium pandas xarray h5py scipy torch)
  set_tests_properties(Python.${name} PROPERTIES
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;OMP_NUM_THREADS=2"
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${python_for_tests})
endforeach()
