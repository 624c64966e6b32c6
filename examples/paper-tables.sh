#!/usr/bin/env bash
# The source paper's tables and figures, in its own form. Further arguments go to anfe-build.
#   examples/paper-tables.sh TRAIN TEST OUT [--detector yunet --embedder dlib ...]
set -euo pipefail
[ $# -ge 3 ] || { echo "usage: examples/paper-tables.sh TRAIN TEST OUT [OPTION...]" >&2; exit 2; }
train=$1 test=$2 out=$3
shift 3
PATH=$(dirname "$0")/../build/bin:$PATH

anfe-build "$train" -o "$out/model.json" --repeats 5 "$@" >/dev/null
# Without the cache, the run is timed.
anfe-eval "$test" -m "$out/model.json" -o "$out/results.json" --no-cache >/dev/null
anfe-report "$out/results.json" --table paper --figures "$out/figures"
