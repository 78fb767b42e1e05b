#!/usr/bin/env bash
# Runs tests that are written in Python, or tells CTest to skip them for want of a tool.
#
#   python_test.sh PROGRAM 'MODULE_OR_COMMAND...' SCRIPT [TEST...]
set -euo pipefail

is_module='import importlib.util, sys; sys.exit(not importlib.util.find_spec(sys.argv[1]))'
for needed in python3 $2; do
  if command -v "$needed" >/dev/null || python3 -c "$is_module" "$needed"; then continue; fi
  echo "there is no $needed"
  if [[ -v EDDYLINE_NEEDS_READERS ]]; then exit 1; fi
  exit 77
done
EDDYLINE=$(readlink -f "$1") exec python3 -B "$3" -v "${@:4}"
