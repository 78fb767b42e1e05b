#!/usr/bin/env bash
# Runs a copy of ./dev, in a path with spaces, with stand-ins that log what they are asked to do.
set -euo pipefail

source=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../..
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
checkout="$scratch/my flows"
mkdir -p "$checkout/build/bin" "$checkout/tools" "$scratch/bin"
cp "$source/dev" "$source"/environment*.yml "$checkout"
cd "$scratch"

export log=$scratch/log PATH=$scratch/bin:$PATH XDG_CACHE_HOME=$scratch/cache EDDYLINE_CUDA=OFF
unset EDDYLINE_WERROR EDDYLINE_VIEWER

# stand_in PATH [COMMANDS]
stand_in() {
  # shellcheck disable=SC2016 # the stand-in expands these
  printf '#!/bin/sh\necho "${0##*/} $*" >>"$log"\n%s\n' "${2:-}" >"$1"
  chmod +x "$1"
}
# shellcheck disable=SC2016
{
  stand_in bin/micromamba '[ -z "$broken" ] && mkdir -p "$5/conda-meta"'
  stand_in bin/cmake 'echo "ninja: no work to do."'
  stand_in bin/ctest
  stand_in "$checkout/tools/lint"
  stand_in "$checkout/build/bin/eddyline-view"
  stand_in "$checkout/build/bin/eddyline" 'printf "%s|" "$PWD" "$@"; exit 3'
}

dev() {
  : >"$log"
  status=0
  output=$("$checkout/dev" "$@" 2>&1) || status=$?
}

# expect WHAT COMMAND...
expect() {
  if "${@:2}"; then return; fi
  printf 'expected that %s\nstatus: %s\noutput: %s\nlog:\n%s\n' "$1" "$status" "$output" "$(<"$log")"
  exit 1
}
logged() { grep -q -- "$1" "$log"; }
not() { ! "$@"; }

broken=yes dev build
expect "a failed installation stops it" not logged ^cmake
expect "it says so by its status" test "$status" -ne 0

dev run "a b.yaml"
expect "it then makes the environment" logged '^micromamba create .* yaml-cpp'
expect "with neither CUDA nor the lint" not logged 'cuda\|clang'
expect "in a path without spaces" logged "--prefix $scratch/cache/"
expect "it builds only the program" logged '--target eddyline$'

dev run "a b.yaml"
expect "the second time only the program speaks" test "$output" = "$PWD|run|a b.yaml|"
expect "the program's status comes back" test "$status" -eq 3
expect "nothing is set up again" not logged 'micromamba\|--fresh'

dev view "a b.yaml"
expect "view builds the window" logged '--target eddyline-view$'
expect "and starts it" logged '^eddyline-view a b.yaml$'

dev lint
expect "the lint's tools are added" logged '^micromamba install .* clang-tools'
dev build
expect "they do not make the environment stale" not logged micromamba
dev test -R Cavity
expect "the tests' readers are added" logged '^micromamba install .* numpy .* vtk-base'
expect "which is no reason to build again" not logged '--fresh\|--target clean'
expect "ctest gets its options" logged '^ctest .* -R Cavity$'

echo '  - openmpi  # a comment' >>"$checkout/environment.yml"
dev build
expect "a changed list is installed" logged '^micromamba install .* openmpi glfw'

records=$checkout/.env/conda-meta
touch "$records/fmt-12.2.0-h1_0.json"
dev build
touch "$records/fmt-tools-1.0-h1_0.json" "$records/numpy-2.0-h1_0.json"
dev build
expect "a package that is not built with changes nothing" not logged '--fresh\|--target clean'
mv "$records/fmt-12.2.0-h1_0.json" "$records/fmt-12.1.0-h1_0.json"
dev build
expect "another version of a library has everything compiled again" logged '--target clean$'

EDDYLINE_CUDA=ON dev build
expect "CUDA is added on request" logged '^micromamba install .* cuda-nvcc'
expect "and the build follows" logged '--fresh -DEDDYLINE_CUDA=ON'

EDDYLINE_CUDA=perhaps dev build
expect "a bad switch is named" test "$output" = "dev: EDDYLINE_CUDA must be ON or OFF, not 'perhaps'"
