#!/usr/bin/env bash
# Runs read_back.py, or tells CTest to skip it for want of a reader.
#
#   read_back.sh PROGRAM [TEST...]
set -euo pipefail

all_there='import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))'
readers=(numpy h5py xarray h5netcdf dask vtkmodules)
if ! python3 -c "$all_there" "${readers[@]}"; then
  echo "there is no python3 with ${readers[*]}"
  if [[ -v EDDYLINE_NEEDS_READERS ]]; then exit 1; fi
  exit 77
fi
EDDYLINE=$(readlink -f "$1") exec python3 -B "$(dirname "${BASH_SOURCE[0]}")/read_back.py" -v "${@:2}"
