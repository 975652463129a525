#!/usr/bin/env bash
# Downloads from the archive that this system comes from. It needs no root, and leaves apt's own state as it is.
#   fetch.sh sources SUITE FOLDER PACKAGE...   unpacks each upstream source that is missing as FOLDER/PACKAGE
#   fetch.sh contents SUITE PACKAGE            prints a binary package's files, as a tar archive
#   fetch.sh archives SUITE                    prints where apt finds it, as `URI SUITE COMPONENT`
set -euo pipefail

readonly job=$1 suite=$2
codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
readonly codename

archives() {
    local parts='(-security|-updates)? (main|universe)'
    [[ $suite == "$codename" ]] || parts=' main'
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
        grep -E " $codename$parts$" | grep -v ^cdrom: | sed "s/ $codename/ $suite/" | sort -u
}

private_apt() {
    apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$PWD/lists" \
        -o "Dir::Cache=$PWD" -o "APT::Sandbox::User=$(id -un)" -o APT::Update::Error-Mode=any "$@" >&2
}

# Enters a temporary folder that has the index of this kind, `deb` or `deb-src`.
fetch_index() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch"
    mkdir -p lists/partial
    archives | sed "s/^/$1 /" >sources.list
    private_apt update
}

fetch_sources() {
    local -r folder=$(readlink -m "$1")
    local -a missing=() unpacked
    local package
    for package in "${@:2}"; do [[ -d $folder/$package ]] || missing+=("$package"); done
    ((${#missing[@]} > 0)) || return 0
    if ! command -v apt-get >/dev/null; then
        echo "run: these sources are needed, each in its own folder in $folder: ${missing[*]}" >&2
        exit 1
    fi
    echo "run: fetching the source packages ${missing[*]}" >&2
    fetch_index deb-src
    private_apt -qq source --download-only --tar-only "${missing[@]}"
    mkdir -p "$folder"
    for package in "${missing[@]}"; do
        rm -rf "$folder/unpacking"
        mkdir "$folder/unpacking"
        tar --extract --no-same-owner --file "$package"_*.orig.tar.* --directory "$folder/unpacking"
        unpacked=("$folder"/unpacking/*)
        ((${#unpacked[@]} == 1)) || unpacked=("$folder/unpacking") # most archives hold one folder, but not all
        mv "${unpacked[0]}" "$folder/$package"
    done
    rm -rf "$folder/unpacking"
}

case $job in
    archives) archives ;;
    sources) fetch_sources "${@:3}" ;;
    contents)
        fetch_index deb
        private_apt download "$3/$suite"
        dpkg-deb --fsys-tarfile "$3"_*.deb
        ;;
esac
