#!/usr/bin/env bash
# The paper's whole grid: three embedders, six training sizes and two test sizes, with the authors' plain crop
# and with each embedder's own alignment. Further arguments go to anfe-build.
#   examples/paper-grid.sh TRAIN TEST OUT [--detector yunet --embedder dlib ...]
set -euo pipefail
[ $# -ge 3 ] || { echo "usage: examples/paper-grid.sh TRAIN TEST OUT [OPTION...]" >&2; exit 2; }
train=$1 test=$2 out=$3
shift 3
PATH=$(dirname "$0")/../build/bin:$PATH

for align in box own; do
  anfe-build "$train" -o "$out/models/$align.json" --align $align "$@" >/dev/null
  anfe-eval "$test" -m "$out/models/$align.json" -o "$out/$align.json" >/dev/null
done
anfe-report "$out"/{box,own}.json --format csv >"$out/grid.csv"
anfe-report "$out"/{box,own}.json --html "$out/grid.html"
echo
anfe-report "$out"/{box,own}.json --mcnemar
