#!/usr/bin/env bash
# Runs a command with Emscripten on the PATH, after fetching what the page is built from. `./run` calls this.
set -euo pipefail

build=$(readlink -f "$(dirname "$0")/../..")/build
readonly build emscripten_version=4.0.9

fail() { printf 'run: %s\n' "$*" >&2 && exit 1; }

has_emscripten() {
    local version
    version=$(emcc -dumpversion 2>/dev/null) && ((${version%%.*} >= ${emscripten_version%%.*}))
}

# Debian 12's own Emscripten is too old: its standard library has no std::ranges algorithms.
find_emscripten() {
    ! has_emscripten || return 0
    PATH=$build/emscripten/bin:$PATH
    ! has_emscripten || return 0
    command -v micromamba >/dev/null ||
        fail "the page needs Emscripten ${emscripten_version%%.*} or later. Put its emcc on the PATH (emsdk installs it)," \
            "or install micromamba, with which this command fetches it by itself."
    echo "run: installing Emscripten $emscripten_version in $build/emscripten, which takes 2 GB" >&2
    micromamba create --quiet --yes --prefix "$build/emscripten" --override-channels --channel conda-forge \
        "emscripten=$emscripten_version" >&2
}

# The upstream archives of the distribution's source packages, by way of a private list of sources, so that the
# machine's own stays as it is.
fetch_sources() (
    local -r folder=$build/web-sources
    local -ra packages=(libsodium utf8proc qr-code-generator)
    local package
    [[ ! -d $folder/${packages[-1]} ]] || return 0
    command -v apt-get >/dev/null || fail "the page needs these sources, each in its own folder in $folder: ${packages[*]}"
    rm -rf "$folder"
    mkdir -p "$folder/apt/lists/partial"
    cd "$folder/apt"
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
        grep -E " $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)(-security|-updates)? (main|universe)$" |
        sort -u >sources.list
    local -ra apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update >&2
    "${apt[@]}" source --download-only --tar-only "${packages[@]}" >/dev/null
    for package in "${packages[@]}"; do
        tar --extract --file "$package"_*.orig.tar.* --strip-components 1 --one-top-level="$package"
        mv "$package" ..
    done
    rm -rf "$folder/apt"
)

fetch_sources
find_emscripten
exec "$@"
