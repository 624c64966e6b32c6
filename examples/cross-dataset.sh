#!/usr/bin/env bash
# Trains on each dataset and tests on each. The arguments after OUT go to anfe-compare.
#   examples/cross-dataset.sh OUT DATASET... [--names a,b --embedder dlib ...]
set -euo pipefail
[ $# -ge 3 ] || { echo "usage: examples/cross-dataset.sh OUT DATASET DATASET... [OPTION...]" >&2; exit 2; }
out=$1
shift
PATH=$(dirname "$0")/../build/bin:$PATH

anfe-compare "$@" --cross -o "$out/results.json" --figures "$out/figures"
