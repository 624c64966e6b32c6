#!/usr/bin/env bash
# Accuracy on degraded images, and what the model looks at. Further arguments go to anfe-eval.
#   examples/robustness.sh DATASET OUT [-m fast ...]
set -euo pipefail
[ $# -ge 2 ] || { echo "usage: examples/robustness.sh DATASET OUT [OPTION...]" >&2; exit 2; }
dataset=$1 out=$2
shift 2
PATH=$(dirname "$0")/../build/bin:$PATH

anfe-eval "$dataset" --degrade blur,jpeg,resolution,noise,dark,mask,roll --occlusion \
  -o "$out/results.json" --figures "$out/figures" "$@"
