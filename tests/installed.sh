#!/usr/bin/env bash
# Checks installed packages, as in `installed.sh /usr/bin`: the server finds its page, and plays on both transports.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/support/sandbox.sh"

start_server game --config /etc/glitch-snake/server.toml
curl -s --noproxy '*' http://127.0.0.1:7333/ | grep -qi '<canvas' || fail "the server does not serve the page"
snake-bot udp://127.0.0.1 --seconds 3
snake-bot ws://127.0.0.1:7333 --seconds 3
stop_server
