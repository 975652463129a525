#!/usr/bin/env bash
# Checks that the seeded games of pinned_hash.cpp play alike under g++ and clang++, unoptimised and optimised.
set -euo pipefail

cd "$(dirname "$0")/../.."
work=$(mktemp -d)
declare -r work
trap 'rm -rf "$work"' EXIT

# The game needs no library, and compiles fastest as one file.
printf '#include "%s"\n' shared/game/*.cpp tests/game/{bot_game,pinned_hash}.cpp >"$work/game.cpp"

for compiler in g++ clang++-19; do
    for level in -O0 -O2; do
        "$compiler" -std=c++20 "$level" -I. "$work/game.cpp" -o "$work/game"
        printf '%s %s: ' "$compiler" "$level"
        "$work/game"
    done
done
