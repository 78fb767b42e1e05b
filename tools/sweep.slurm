#!/usr/bin/env bash
# A sweep as a Slurm job. Its arguments are those of `eddyline sweep`, with -o among them.
#
#   sbatch --ntasks=8 sweep.slurm wing.yaml --vary 'alpha=0 to 16 by 0.25' -o out/polar     by MPI
#   sbatch --array=1-8 sweep.slurm wing.yaml --vary 'alpha=0 to 16 by 0.25' -o out/polar    in shards
#
# Submit it again until it exits with 0. It finds the programs in EDDYLINE_BIN, or on the PATH.
# If Slurm does not start MPI by default, export SLURM_MPI_TYPE=pmix first.
#
#SBATCH --job-name=eddyline
#SBATCH --gpus-per-task=1
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=16
#SBATCH --time=04:00:00
#SBATCH --signal=TERM@120
set -euo pipefail

bin=${EDDYLINE_BIN:+$EDDYLINE_BIN/}
launch=(srun --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}")
if [[ -n ${SLURM_ARRAY_TASK_ID:-} ]]; then
  # SHARDS is for submitting only some tasks of an array again.
  shard=$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}
  exec "${launch[@]}" --ntasks=1 "${bin}eddyline" sweep "$@" --shard "$shard"
fi
exec "${launch[@]}" "${bin}eddyline-mpi" sweep "$@" --resume
