#!/usr/bin/env bash
# Builds config/Dockerfile with podman, and leaves the image in build/image: its files in `root`, and its settings in
# `image.json`. With --tests it builds the stage of tests too. It needs no registry: the base comes from Debian's packages.
set -euo pipefail

project=$(readlink -f "$(dirname "$0")/../..")
readonly project folder=$project/build/image

if ((EUID != 0)) || [[ $* != "" && $* != --tests ]]; then
    echo "usage, as root: ./run test-image [--tests]" >&2
    exit 2
fi

podman() { command podman --storage-driver vfs --root "$folder/store" --events-backend none "$@"; }

# Like Docker's slim image, it has no lists of packages, manuals or translations. It reaches apt as this machine does.
make_base() {
    local -a archives
    mapfile -t archives < <("$project/config/fetch.sh" archives trixie | sed 's/^/deb /')
    apt-config dump Acquire::Check-Date Acquire::Check-Valid-Until Acquire::http::Proxy >"$folder/apt.conf"
    printf 'path-exclude=/usr/share/%s/*\n' doc info locale man >"$folder/dpkg.cfg"
    echo 'path-include=/usr/share/doc/*/copyright' >>"$folder/dpkg.cfg"
    mmdebstrap --quiet --variant=minbase --aptopt="$folder/apt.conf" --dpkgopt="$folder/dpkg.cfg" trixie - "${archives[@]}" |
        podman import --quiet --change ENV=PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin - debian:13-slim
}

# This isolation also works where podman may not make cgroups. Only Docker's format has a health check.
build_stage() {
    local TIMEFORMAT="The stage '$1' took %0R s, and %0U + %0S s of CPU."
    time podman build --pull=never --layers --isolation chroot --network host --format docker \
        --ulimit nofile=4096:4096 --ulimit nproc=4096:4096 --file "$project/config/Dockerfile" --target "$1" \
        --tag "glitch-snake-$1" "$project"
}

rm -rf --one-file-system "$folder"
mkdir -p "$folder"
trap 'rm -rf --one-file-system "$folder/store"' EXIT # it is many gigabytes
make_base
build_stage server
podman image inspect glitch-snake-server | jq '.[0]' >"$folder/image.json"
cp --archive "$(podman image mount glitch-snake-server)" "$folder/root"
base_bytes=$(podman image inspect --format '{{.Size}}' debian:13-slim)
jq --raw-output "\"The image is \(.Size / 1e6 | round) MB, of which the base is \($base_bytes / 1e6 | round).\"" \
    "$folder/image.json"
(($# == 0)) || build_stage test
