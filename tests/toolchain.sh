#!/usr/bin/env bash
# Which Emscripten ./run takes, and what it says when the page cannot be built. The tools are stand-ins.
set -euo pipefail

project=$(readlink -f "$(dirname "$0")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir -p bin client/web config build/web-sources/{libsodium,utf8proc,qr-code-generator}
cp "$project/run" .
cp "$project/client/web/toolchain.sh" client/web
cp "$project/config/fetch.sh" config
PATH=$PWD/bin:$PATH

stand_in() { printf '#!/bin/sh\n%s\n' "$2" | install /dev/stdin "bin/$1"; }
fail() { echo "failed: $*" >&2 && exit 1; }

for version in 3.1.69 3.1.100-git 4.0.9; do
    stand_in emcc "echo $version"
    [[ -z $(client/web/toolchain.sh --needs) ]] || fail "$version was passed over"
    [[ $(client/web/toolchain.sh emcc) == "$version" ]] || fail "$version was not run"
done
stand_in emcc "echo 3.1.6"
[[ -n $(client/web/toolchain.sh --needs) ]] || fail "3.1.6 was taken"

stand_in emcc "echo 4.0.9"
stand_in dpkg-query "echo installed"
stand_in em-config "echo this Emscripten is broken >&2; exit 1"
if ./run web 2>output; then fail "./run web went on without a page"; fi
grep "this Emscripten is broken" output
grep "'./run server' works without it" output
