#!/usr/bin/env bash
# Sourced by the shell tests, whose one argument is the folder of the built programs. It runs the test again in network,
# mount and process namespaces of its own: no packet can leave them, and all that the test starts ends with it.
set -euo pipefail

skip() {
    [[ -z ${CI:-} ]] || { echo "failed, since CI skips no test: $*" >&2 && exit 1; }
    echo "skipped: $*"
    exit 77
}

if [[ -z ${SNAKE_SANDBOXED:-} ]]; then
    declare -a namespaces=(--net --mount --pid --mount-proc --kill-child)
    ((EUID == 0)) || namespaces+=(--map-root-user)
    unshare "${namespaces[@]}" true || skip "no namespaces can be made here"
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    SNAKE_SANDBOXED=$scratch unshare "${namespaces[@]}" "$0" "$@"
    exit
fi

project=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
PATH=$(readlink -f "$1"):$project/build/daemons/usr/sbin:$project/build/daemons/usr/bin:$PATH:/usr/sbin
unset AGONES_SDK_HTTP_PORT
cd "$SNAKE_SANDBOXED"

need() { for tool in "$@"; do command -v "$tool" >/dev/null || skip "$tool is not installed"; done; }

fail() {
    tail -n 30 ./*.log >&2
    echo "failed: $*" >&2
    exit 1
}

# Repeats a command until it succeeds, for up to a minute.
await() {
    local -ri deadline=$((SECONDS + 60))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "$*"
        sleep 0.1
    done
}

# start_server NAME [ARGUMENT]... logs to NAME.log, and sets `server` to its process.
start_server() {
    snake-server --data-dir "$1" "${@:2}" >"${1##*/}.log" 2>&1 &
    server=$!
    await grep -q 'listening on' "${1##*/}.log"
}

stop_server() {
    kill "$server"
    wait "$server" || fail "the server's exit status"
}

need ip
ip link set lo up
