#!/usr/bin/env bash
# Checks that the recorded games of pinned_hash.cpp play alike under g++ and clang++, unoptimised and optimised.
set -euo pipefail

cd "$(dirname "$0")/../.."
work=$(mktemp -d)
declare -r work
trap 'rm -rf "$work"' EXIT

# It compiles fastest as one file.
printf '#include "%s"\n' shared/game/{,modes/}*.cpp shared/base/text.cpp shared/platform/{,linux/}files.cpp \
    shared/replay/{folder,format,old_formats,replay,round_scores}.cpp shared/protocol/{codec,keys}.cpp \
    tests/game/pinned_hash.cpp >"$work/game.cpp"

for compiler in g++ clang++-19; do
    printf '%s\n' -O0 -O2 | xargs -P "$(nproc)" -I LEVEL "$compiler" -std=c++20 LEVEL -I. -DSNAKE_SOURCE_DIR='"."' \
        "$work/game.cpp" -o "$work/gameLEVEL" -lfmt -lsodium -lutf8proc
    for level in -O0 -O2; do
        printf '%s %s\n' "$compiler" "$level"
        "$work/game$level"
    done
done
