#!/usr/bin/env bash
# Runs a copy of ./dev, in a path with spaces, with stand-ins that log what they are asked to do.
set -euo pipefail

# shellcheck source=tests/tools/stand_ins.bash
. "$(dirname "${BASH_SOURCE[0]}")/stand_ins.bash"
mkdir -p "$checkout/build/bin" "$checkout/tools"
cp "$source/dev" "$source"/environment*.yml "$checkout"
cp "$source/tools/cuda-architectures" "$checkout/tools"

export XDG_CACHE_HOME=$scratch/cache EDDYLINE_CUDA=OFF
unset EDDYLINE_WERROR EDDYLINE_VIEWER EDDYLINE_CACHE CUDAARCHS

# shellcheck disable=SC2016
{
  stand_in bin/micromamba '[ -z "$broken" ] && mkdir -p "$5/conda-meta"'
  stand_in bin/cmake 'echo "ninja: no work to do."'
  stand_in bin/ctest
  stand_in bin/nvcc
  stand_in bin/nvidia-smi '[ -n "$driver" ] || exit 9
    case $1 in *driver_version) echo "$driver" ;; *) [ -n "$gpus" ] && echo "$gpus" ;; esac'
  stand_in "$checkout/tools/lint"
  stand_in "$checkout/build/bin/eddyline-view"
  stand_in "$checkout/build/bin/eddyline" 'printf "%s|" "$PWD" "$@"; exit 3'
}

dev() { attempt "$checkout/dev" "$@"; }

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

dev test -R Cavity
expect "the tests' readers are added" logged '^micromamba install .* numpy .* vtk-base'
expect "the package's tests get an environment" logged '^micromamba create .*/python .* gymnasium'
expect "which is no reason to build again" not logged '--fresh\|--target clean'
expect "ctest gets its options" logged '^ctest .* -R Cavity$'
dev lint
expect "the lint's tools are added" logged '^micromamba install .* clang-tools'
dev build
expect "they do not make the environment stale" not logged micromamba

EDDYLINE_CACHE=kept dev build
expect "a cache is not taken up without ccache" not logged --preset
mkdir "$checkout/.env/bin"
stand_in "$checkout/.env/bin/ccache"
EDDYLINE_CACHE=kept dev test
expect "with ccache it is" logged "^cmake .* -DEDDYLINE_CACHE=$(pwd -P)/kept$"
expect "without cleaning" not logged '--fresh\|--target clean'
dev lint
expect "it stays for a command that names none" not logged --preset
rm "$checkout/.env/bin/ccache"
EDDYLINE_CACHE=kept dev run
expect "and is left if ccache is gone" logged '^cmake .* -DEDDYLINE_CACHE=$'

rm "$checkout"/.env/lists/environment-{test,lint}.yml
dev setup
expect "setup installs for the tests" logged '^micromamba install .* ccache'
expect "and for the lint" logged '^micromamba install .* clang-tools'
expect "and compiles nothing" not logged '--target \(all\|eddyline\)'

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

unset EDDYLINE_CUDA
# builds_for WHAT TARGET
builds_for() {
  dev build
  expect "$1" grep -qx "dev: building for the CPU $2" <<<"$output"
  expect "it is configured so" logged "--fresh -DEDDYLINE_CUDA=$([[ $2 == only* ]] && echo OFF || echo ON)"
}
driver=580.65.06 gpus='7.5, Tesla T4' builds_for "a GPU gets its own code" 'and CUDA architectures 75'
driver=580.65.06 gpus='7.5, Tesla T4' dev build
expect "once" not logged --fresh
driver=590.1 gpus=$'8.9, L4\n6.1, GeForce GTX 1080\n8.6, A10\n8.9, L4' \
  builds_for "other GPUs get theirs, but for one that is too old" 'and CUDA architectures 86;89'
driver=600.1 gpus='13.0, Next' builds_for "a later GPU gets the latest PTX" 'and CUDA architectures 121'
builds_for "a login node builds for any GPU" 'and CUDA architectures 75-virtual;80-real;90'
CUDAARCHS=80 builds_for "CUDAARCHS is followed" 'and CUDA architectures 80'
driver=580.65.06 gpus='7.0, Tesla V100' builds_for "an old GPU is named" \
  'only, since the Tesla V100 has compute capability 7.0, and CUDA 13 needs 7.5 .*'
driver=535.183.01 gpus='8.6, A10' builds_for "and so is an old driver" \
  'only, since the NVIDIA driver is 535.183.01, and CUDA 13 needs 580 or newer'
driver=470.256.02 builds_for "even one that cannot tell the capability" 'only, since .* is 470.256.02, .*'
driver=535.183.01 gpus='8.6, A10' EDDYLINE_CUDA=ON builds_for "the switch has the last word" \
  'and CUDA architectures 86'

if [[ $(type -ap nvidia-smi) == "$scratch/bin/nvidia-smi" ]]; then
  mkdir wsl
  mv bin/nvidia-smi wsl
  EDDYLINE_WSL_LIBRARIES=$scratch/wsl driver=581.15 gpus='12.0, GeForce RTX 5070' \
    builds_for "nvidia-smi is found where WSL keeps it" 'and CUDA architectures 120'
fi
