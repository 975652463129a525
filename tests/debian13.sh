#!/usr/bin/env bash
# Builds, tests and packages the working tree in a bare Debian 13 root, then installs the packages there and plays.
# Usage: debian13.sh [MIRROR]. It needs root. The root stays in build/debian13, so a second run builds only what changed.
set -euo pipefail

project=$(readlink -f "$(dirname "$0")/..")
declare -r root=$project/build/debian13

if ((EUID != 0)); then
    echo "$0: only root can make a Debian root" >&2
    exit 1
fi

if [[ ! -e $root/source ]]; then
    rm -rf --one-file-system "$root"
    mkdir -p "$root"
    debootstrap --variant=minbase --include=ca-certificates trixie "$root" "$@"
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d" # no package starts a service
    mkdir "$root/source"
fi

# The root reaches its packages as this machine does.
cp /etc/hosts /etc/resolv.conf "$root/etc/"

# The page is the same on every system, so it is built here.
"$project/run" build web
find "$root/source" -mindepth 1 -maxdepth 1 ! -name build -exec rm -rf {} +
(cd "$project" && git ls-files -z --cached --others --exclude-standard | tar -c --null -T - build/web) |
    tar -x -C "$root/source"

cat >"$root/check" <<'CHECK'
set -euo pipefail
cd /source
apt-get update -qq
apt-get install -qq -y --no-install-recommends postgresql
./run test
apt-get install -qq -y --no-install-recommends dpkg-dev file
rm -rf build/packages
(cd build && cpack)
apt-get install -qq -y --no-install-recommends --reinstall ./build/packages/*.deb
/usr/bin/snake-client --version
tests/installed.sh /usr/bin
echo "passed on $(. /etc/os-release && echo "$PRETTY_NAME")"
CHECK

# The mounts, and all that was started, end with the namespaces. The tests can make their own, as the root is a mount.
# shellcheck disable=SC2016
unshare --mount --pid --fork --kill-child bash -euc '
    mount --bind "$1" "$1"
    mount --rbind /dev "$1/dev"
    mount -t proc proc "$1/proc"
    exec chroot "$1" env HOME=/root LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive bash /check' - "$root"
