#!/usr/bin/env bash
# Runs a command with Emscripten on the PATH, after fetching what the page is built from. `./run` calls this.
# The packages that compiler-packages.sh names must be installed.
set -euo pipefail

build=$(readlink -f "$(dirname "$0")/../..")/build
readonly build unpacked=$build/emscripten fetch=${build%/*}/config/fetch.sh

say() { printf 'run: %s\n' "$*" >&2; }

# Debian 12's Emscripten has no std::ranges algorithms. Debian 13's is Python, JavaScript and WebAssembly libraries, and
# runs on Debian 12's clang 19. It is unpacked rather than installed, without the libraries for other kinds of build.
unpack_emscripten() (
    [[ ! -d $unpacked/usr ]] || return 0
    say "fetching Debian 13's Emscripten into $unpacked: 250 MB to download, 400 MB on disk"
    rm -rf "$unpacked"
    mkdir -p "$unpacked/part"
    "$fetch" contents trixie emscripten |
        tar --extract --directory "$unpacked/part" --exclude={lto,lto-pic,pic} --exclude=./usr/share/emscripten/test
    mv "$unpacked/part/usr" "$unpacked"
    rm -rf "$unpacked/part"
)

codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
readonly codename

missing=$("$(dirname "$0")/compiler-packages.sh")
if [[ -n $missing ]]; then
    unpack_emscripten
    PATH=$unpacked/usr/share/emscripten:$PATH
fi
"$fetch" sources "$codename" "$build/web-sources" libsodium utf8proc qr-code-generator
exec "$@"
