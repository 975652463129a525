#!/usr/bin/env bash
# Runs a command with Emscripten on the PATH, after fetching what the page is built from. `./run` calls this.
# With --needs, it prints the packages that Emscripten needs installed first.
set -euo pipefail

build=$(readlink -f "$(dirname "$0")/../..")/build
readonly build oldest_emscripten=3.1.69 unpacked=$build/emscripten

say() { printf 'run: %s\n' "$*" >&2; }
fail() { say "$@" && exit 1; }

is_new_enough() { printf '%s\n' "$oldest_emscripten" "$1" | sort --check=quiet --version-sort; }
has_emscripten() { is_new_enough "$(emcc -dumpversion 2>/dev/null)"; }

# apt's addresses of the archive that this system comes from, as `URI SUITE COMPONENT`.
system_archives() {
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
        grep -E " $codename(-security|-updates)? (main|universe)$" | grep -v ^cdrom: | sort -u
}

# apt-get with the sources.list of the current folder and its state there, so that the machine's own stay as they are.
private_apt() {
    mkdir -p lists/partial
    apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$PWD/lists" \
        -o "Dir::Cache=$PWD" -o "APT::Sandbox::User=$(id -un)" -o APT::Update::Error-Mode=any "$@" >&2
}

# The upstream archives of the distribution's source packages.
fetch_sources() (
    local -r folder=$build/web-sources
    local -ra packages=(libsodium utf8proc qr-code-generator)
    local package
    [[ ! -d $folder/${packages[-1]} ]] || return 0
    command -v apt-get >/dev/null || fail "the page needs these sources, each in its own folder in $folder: ${packages[*]}"
    say "fetching the source packages ${packages[*]}: 13 MB with their index"
    rm -rf "$folder"
    mkdir -p "$folder/apt"
    cd "$folder/apt"
    system_archives | sed 's/^/deb-src /' >sources.list
    private_apt update
    private_apt -qq source --download-only --tar-only "${packages[@]}"
    for package in "${packages[@]}"; do
        tar --extract --file "$package"_*.orig.tar.* --strip-components 1 --one-top-level="$package"
        mv "$package" ..
    done
    rm -rf "$folder/apt"
)

# Debian 12's Emscripten has no std::ranges algorithms. Debian 13's is Python, JavaScript and WebAssembly libraries, and
# runs on Debian 12's clang 19. It is unpacked rather than installed, without the libraries for other kinds of build.
unpack_emscripten() (
    [[ ! -d $unpacked/usr ]] || return 0
    say "fetching Debian 13's Emscripten into $unpacked: 250 MB to download, 400 MB on disk"
    rm -rf "$unpacked"
    mkdir -p "$unpacked/apt"
    cd "$unpacked/apt"
    system_archives | sed -n "s/ $codename main$/ trixie main/p" | sed 's/^/deb /' >sources.list
    private_apt update
    private_apt download emscripten/trixie
    dpkg-deb --fsys-tarfile emscripten_*.deb |
        tar --extract --exclude={lto,lto-pic,pic} --exclude=./usr/share/emscripten/test
    mv usr ..
    rm -rf "$unpacked/apt"
)

codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
readonly codename

if [[ $1 == --needs ]]; then
    if has_emscripten; then
        exit
    elif [[ $codename == bookworm ]]; then
        echo clang-19 lld-19 llvm-19 nodejs python3
    else
        echo emscripten
    fi
    exit
fi

if ! has_emscripten; then
    [[ $codename == bookworm ]] ||
        fail "the page needs Emscripten $oldest_emscripten or later. Put its emcc on the PATH; emsdk installs it."
    unpack_emscripten
    PATH=$unpacked/usr/share/emscripten:$PATH
fi
fetch_sources
exec "$@"
