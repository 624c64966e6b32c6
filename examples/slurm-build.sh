#!/usr/bin/env bash
# Embeds a dataset as a Slurm job array, and builds the model in a job that waits for every shard.
# WORK must be on a file system that all nodes see. Further arguments go to anfe-embed; SBATCH_PARTITION,
# SBATCH_TIMELIMIT and the like go to sbatch as usual, and CPUS is the cores a job. Prints the two job numbers.
#   examples/slurm-build.sh DATASET WORK SHARDS [--embedder dlib,dinov2 ...]
set -euo pipefail
[ $# -ge 3 ] || { echo "usage: examples/slurm-build.sh DATASET WORK SHARDS [OPTION...]" >&2; exit 2; }
dataset=$1 work=$2 shards=$3
shift 3
PATH=$(realpath "$(dirname "$0")/../build/bin"):$PATH
mkdir -p "$work/logs"

# submit SBATCH_OPTION... -- COMMAND...: the command's words reach the job as arguments, so no shell reads them.
submit() {
  local options=()
  while [ "$1" != -- ]; do options+=("$1") && shift; done
  shift
  sbatch --parsable --cpus-per-task="${CPUS:-1}" "${options[@]}" /dev/stdin "$@" <<'JOB' | cut -d ';' -f 1
#!/bin/sh
exec "$@" ${SLURM_ARRAY_TASK_ID:+--shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT"}
JOB
}

# A requeued shard resumes from the cache in its own folder.
array=$(submit --job-name=anfe-embed --array="0-$((shards - 1))" --requeue --open-mode=append \
  --output="$work/logs/embed-%a.log" -- anfe-embed "$dataset" -o "$work/embeddings" "$@")
build=$(submit --job-name=anfe-build --dependency="afterok:$array" --kill-on-invalid-dep=yes \
  --output="$work/logs/build.log" -- anfe-build "$work/embeddings" -o "$work/model.json")
echo "$array $build"
