#!/usr/bin/env bash
# Accuracy in each combination of the label and some of a dataset's columns. Further arguments go to anfe-eval:
# `-m none --predictions other.csv` audits another tool.
#   examples/fairness-audit.sh DATASET group,age_band OUT [--split val ...]
set -euo pipefail
[ $# -ge 3 ] || { echo "usage: examples/fairness-audit.sh DATASET COLUMNS OUT [OPTION...]" >&2; exit 2; }
dataset=$1 columns=$2 out=$3
shift 3
PATH=$(dirname "$0")/../build/bin:$PATH

anfe-eval "$dataset" -o "$out/results.json" "$@" >/dev/null
anfe-report "$out/results.json" --by "label,$columns" --figures "$out/figures"
