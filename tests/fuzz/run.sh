#!/usr/bin/env bash
# Runs fuzzers for SECONDS each: those named, or all. What they learn is kept in BIN_DIR/../fuzz for the next run,
# and so is any input that fails. To repeat a failure, give that file to its fuzzer.
set -euo pipefail

if (($# < 2)) || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 BIN_DIR SECONDS [map|packets|party|replay|server|web]..." >&2
    exit 2
fi
declare -r bin=$1
declare -ri seconds=$2
shift 2
(($# > 0)) || set -- map packets party replay server web

# Recording who made each allocation is slow. A failure that is repeated by hand has those stacks.
export ASAN_OPTIONS=malloc_context_size=0

for name in "$@"; do
    work=$bin/../fuzz/$name
    mkdir -p "$work/corpus"
    if ! SNAKE_FUZZ_SEEDS=$work/corpus "$bin/fuzz-$name" "$work/corpus" -max_total_time="$seconds" -max_len=4096 \
        -entropic_scale_per_exec_time=1 -timeout=60 -artifact_prefix="$work/" >"$work/log" 2>&1; then
        tail -n 60 "$work/log" >&2
        echo "fuzz-$name failed; its whole log is $work/log" >&2
        exit 1
    fi
    echo "fuzz-$name: $(tail -n 1 "$work/log")"
done
