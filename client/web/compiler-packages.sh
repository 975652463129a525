#!/bin/sh
# Prints the packages that give this system an Emscripten that is new enough: none if it has one. It says why and fails
# if the system cannot build the page. This is plain sh, since it runs on every system.
set -eu

oldest=3.1.69

is_new_enough() { [ "$(printf '%s\n' "$oldest" "$1" | sort -V | head -n 1)" = "$oldest" ]; }
system() { sed -n "s/^$1=//p" /etc/os-release | tr -d '"'; }
refuse() { echo "run: this system cannot build the page: $*." >&2 && exit 1; }

command -v dpkg-query >/dev/null || refuse "it is made from Debian's packages, and this is not Debian"

if is_new_enough "$(emcc -dumpversion 2>/dev/null)"; then
    exit
elif [ "$(system VERSION_CODENAME)" = bookworm ]; then
    echo clang-19 lld-19 llvm-19 nodejs python3 # for Debian 13's, which toolchain.sh unpacks
    exit
fi

# A new Debian has no lists of packages yet.
offered=$(LC_ALL=C apt-cache policy emscripten | sed -n 's/^ *Candidate: \([0-9.]*\).*/\1/p')
is_new_enough "$offered" || { [ -z "$offered" ] && [ "$(system ID)" = debian ]; } ||
    refuse "that takes Emscripten $oldest or later, and $(system PRETTY_NAME) offers ${offered:-none}"
echo emscripten
