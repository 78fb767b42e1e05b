#!/usr/bin/env bash
# Gives the check of the layers one line at a time, in a made-up tree.
set -euo pipefail

check=$(dirname "${BASH_SOURCE[0]}")/../../tools/check-layers
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
layers=(compute flow scene output app)
(cd "$tree" && mkdir "${layers[@]}")

# expect STATUS FILE LINE
expect() {
  local status=0
  echo "$3" >"$tree/$2"
  "$check" "$tree" "${layers[@]}" || status=$?
  rm "$tree/$2"
  if ((status != $1)); then
    echo "status $status, not $1, with this in $2: $3"
    exit 1
  fi
}

expect 0 flow/a.hpp '#include "compute/box.hpp"'
expect 0 flow/a.cu '#include "flow/a.hpp"'
expect 0 flow/a.cpp 'int a;  // cudaMalloc is not called here'
expect 0 compute/a.cu 'check(cudaMalloc(&memory, bytes));'
expect 0 scene/a.cpp '#include <yaml-cpp/yaml.h>'
expect 0 app/a.cpp '#include <CLI/CLI.hpp>'

expect 1 flow/a.hpp '#include "scene/reader.hpp"'
expect 1 flow/a.cuh '#  include <app/command.hpp>'
expect 1 flow/a.cpp '#include "flow/../scene/reader.hpp"'
expect 1 flow/a.cu '  check(cudaMalloc(&memory, bytes));'
expect 1 flow/a.cu '  step<<<1, 32>>>();'
expect 1 app/a.cpp '#include <cuda_runtime.h>'
expect 1 flow/a.hpp '#pragma omp parallel for'
expect 1 app/a.cpp 'return omp_get_max_threads();'
expect 1 output/a.cpp 'YAML::Node node;'
expect 1 app/a.cpp '#include <zip.h>'
expect 1 scene/a.cpp '#include <CLI/CLI.hpp>'
expect 1 app/a.cpp '#include <glad/glad.h>'
expect 1 app/a.cpp '#include <imgui.h>'
expect 1 stray.cpp 'int a;'

echo 'struct Stage {' >"$tree/flow/stage.hpp"
expect 0 scene/a.hpp 'struct Stage;'
expect 1 scene/a.hpp 'class Stage final : public Part {'
