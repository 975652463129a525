#!/usr/bin/env bash
# Unpacks Debian's nginx, Caddy and miniupnpd into build/daemons, since installing them would start services.
set -euo pipefail

folder=$(readlink -f "$(dirname "$0")/../..")/build/daemons
[[ ! -x $folder/usr/sbin/nginx || ! -x $folder/usr/bin/caddy || ! -x $folder/usr/sbin/miniupnpd ]] || exit 0
mkdir -p "$folder"
cd "$folder"
apt-get download -qq caddy nginx miniupnpd-nftables
for package in ./*.deb; do dpkg-deb -x "$package" .; done
