#!/usr/bin/env bash
# run.sh FUZZER [SECONDS]: with a time, goes on from the inputs of earlier runs, which are kept beside the program.
# Without, a short seeded run from the genuine inputs alone. A finding is written beside the program too.
set -euo pipefail
fuzzer=$1
limits=(-timeout=20 -malloc_limit_mb=256 "-artifact_prefix=$fuzzer-" -print_final_stats=1)
export UBSAN_OPTIONS=print_stacktrace=1
if (($# > 1)); then
    mkdir -p "$fuzzer.corpus"
    exec "$fuzzer" "${limits[@]}" "-max_total_time=$2" "$fuzzer.corpus"
fi
corpus=$(mktemp -d)
trap 'rm -rf "$corpus"' EXIT
"$fuzzer" "${limits[@]}" -seed=1 -runs=2000 "$corpus"
