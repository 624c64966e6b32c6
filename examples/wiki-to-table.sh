#!/usr/bin/env bash
# From a wiki to a table of accuracies: scrape, clean, review, apply, split, build and eval.
#
#   examples/wiki-to-table.sh SITE FOLDER [DECISIONS.csv...]
#
# The first run leaves FOLDER/review.html, and gives a table without any review. Open that page, save your
# decisions, and run again with their files; nothing is fetched or embedded twice.
#
# These variables hold further options:
#   SCRAPE_OPTIONS  for anfe-scrape, such as "--limit 4000"
#   FACE_OPTIONS    for clean, build and eval, such as "--detector hog --embedder dinov2"
#   SPLIT_OPTIONS   in place of the paper's sizes, such as "--ratio 0.8"
set -euo pipefail
if [ $# -lt 2 ]; then
  echo "Usage: $0 SITE FOLDER [DECISIONS.csv...]" >&2
  exit 2
fi
site=$1
out=$2
shift 2
PATH=$PATH:$(dirname "$0")/../build/bin
read -ra scrape_options <<<"${SCRAPE_OPTIONS:-}"
read -ra face_options <<<"${FACE_OPTIONS:-}"
read -ra split_options <<<"${SPLIT_OPTIONS:-}"

# Only the last table goes to standard output.
{
  anfe-scrape --site "$site" -o "$out/wiki" --photos-only "${scrape_options[@]}"
  anfe-dataset clean "$out/wiki" -o "$out/clean.csv" "${face_options[@]}"
  anfe-dataset review "$out/clean.csv" -o "$out/review.html"
  manifest=$out/clean.csv
  if [ $# -gt 0 ]; then
    manifest=$out/reviewed.csv
    anfe-dataset apply "$out/clean.csv" "$@" -o "$manifest"
  fi
  # Fewer images may give fewer sizes, and `split` leaves no part of an earlier split beside its own.
  rm -f "$out"/parts/{train,test}-*.csv
  anfe-dataset split "$manifest" -o "$out/parts" "${split_options[@]}"
  anfe-build "$out/parts/train.csv" -o "$out/model.json" "${face_options[@]}"
} >&2
anfe-eval "$out/parts/test.csv" -m "$out/model.json" -o "$out/results.json" --html "$out/report.html" \
  "${face_options[@]}"
