#!/usr/bin/env bash
# Repeats the weighted bagging paper's sweeps: image size, LBP radius, LBP grid, and linear against RBF.
#   examples/bagging-sweeps.sh DATASET FOLDER [OPTION...]
# Each sweep leaves its recipe and its results in FOLDER. The options go to anfe-compare; the paper has --folds 10.
set -euo pipefail
[ $# -ge 2 ] || { echo "usage: $0 DATASET FOLDER [OPTION...]" >&2; exit 2; }
dataset=$1 folder=$2 options=("${@:3}")
PATH=$PATH:$(dirname "$0")/../build/bin
mkdir -p "$folder"

rbf='{"c": [1, 4, 16], "relative_gamma": [0.25, 0.5, 1]}'
linear='{"kernel": "linear", "c": [0.001, 0.01, 0.1, 1]}'

# svms RULE PARAMETERS EMBEDDER...: a recipe's entry for an SVM on each embedder.
svms() {
  local embedders
  embedders=$(printf '"%s", ' "${@:3}")
  echo "{\"rule\": \"$1\", \"classifier\": \"svm\", \"parameters\": $2, \"embedders\": [${embedders%, }]}"
}

# sweep NAME HEADS
sweep() {
  echo "{\"format\": 1, \"detectors\": [\"haar\"], \"heads\": [$2]}" >"$folder/$1.json"
  anfe-compare "$dataset" --recipe "$folder/$1.json" -o "$folder/$1-results.json" "${options[@]}"
  echo
}

sweep size "$(svms rbf "$rbf" masked_{lbp,gabor,hog}-size{64,80,96})"
sweep radius "$(svms rbf "$rbf" masked_lbp-radius{1,2,3,4})"
sweep grid "$(svms rbf "$rbf" masked_lbp-grid{2,4,6,8,10})"
sweep kernel "$(svms linear "$linear" masked_{lbp,gabor,hog}), $(svms rbf "$rbf" masked_{lbp,gabor,hog})"
