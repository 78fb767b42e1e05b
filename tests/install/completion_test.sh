#!/usr/bin/env bash
# Asks the completion function what it offers after some words.
#
#   completion_test.sh PROGRAM
set -uo pipefail

program=$1
# shellcheck source=packaging/eddyline.bash
source "$(dirname "${BASH_SOURCE[0]}")/../../packaging/eddyline.bash"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
touch "wing one.yaml" wing.txt

# expect OFFERS WORD..., of which the last is being typed
expect() {
  COMP_WORDS=("$program" "${@:2}")
  COMP_CWORD=$(($# - 1))
  _eddyline "$program" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  local IFS=,
  [[ ${COMPREPLY[*]} == "$1" ]] && return
  echo "after '${*:2}' it offers '${COMPREPLY[*]}', and not '$1'"
  exit 1
}

expect run,render r
expect scenes,schema sc
expect --out,--overwrite run vortex-street --o
expect --precision,--preview check --pre
expect cuda,cpu run --backend c
expect single,double sweep wing --precision ''
expect '' run wing --threads ''
expect '' run wing -o w
expect vortex-induced-vibration,vortex-street run --quiet vor
expect 'wing-with-flap,wing,wing one.yaml' view wing
expect wing-with-flap,wing scenes wing
