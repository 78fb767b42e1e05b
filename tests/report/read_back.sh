#!/usr/bin/env bash
# Runs one class of read_back.py, or tells CTest to skip it for want of a program.
#
#   read_back.sh PROGRAM CLASS
set -euo pipefail

needed=(python3)
if [[ $2 == InABrowser ]]; then needed+=(chromium); fi
for tool in "${needed[@]}"; do
  if command -v "$tool" >/dev/null; then continue; fi
  echo "there is no $tool on the PATH"
  if [[ -v EDDYLINE_NEEDS_READERS ]]; then exit 1; fi
  exit 77
done
EDDYLINE=$(readlink -f "$1") exec python3 -B "$(dirname "${BASH_SOURCE[0]}")/read_back.py" -v "$2"
