#!/usr/bin/env bash
# play.sh FOLDER runs the image that build.sh left there, confined as compose.yaml asks: as its own user, with no
# capabilities, on a read-only root with one volume. Namespaces do that here, since podman cannot run it everywhere.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

readonly image=$1
setting() { jq --raw-output --exit-status "$1" "$image/image.json"; }
mapfile -t entrypoint < <(setting '.Config.Entrypoint[]')
mapfile -t health_check < <(setting '(.Healthcheck // .Config.Healthcheck).Test[1:][]')
mapfile -t environment < <(setting '.Config.Env[]')
user=$(setting .Config.User)
volume=$(setting '.Config.Volumes | keys[0]')
((${user%:*} != 0)) || fail "the image runs as root"

# A new volume begins as a copy of the image's folder.
mkdir root
cp --archive "$image/root$volume" volume
mount --bind -o ro "$image/root" root
mount --bind volume "root$volume"
mount --rbind /dev root/dev
mount -t proc proc root/proc

confined=(env --ignore-environment "${environment[@]}" container=podman
    setpriv --reuid "${user%:*}" --regid "${user#*:}" --clear-groups --bounding-set -all --no-new-privs)
in_root=(--root root --wd "$(setting .Config.WorkingDir)")
inside() { unshare "${in_root[@]}" "${confined[@]}" "$@"; }

# The server is process 1, which gets no signal that it does not handle.
start_container() {
    unshare --pid --fork --mount-proc "${in_root[@]}" "${confined[@]}" "${entrypoint[@]}" >"$1.log" 2>&1 &
    container=$!
    await inside "${health_check[@]}"
    await grep -q 'listening on' "$1.log"
    read -r server _ <"/proc/$container/task/$container/children" || [[ -n $server ]]
}

stop_container() {
    kill "$server"
    wait "$container" || fail "the server's exit status"
}

start_container first
if inside touch /tmp/file 2>/dev/null; then fail "the root can be written"; fi

echo "a bot on UDP, and Chromium"
inside snake-bot udp://127.0.0.1 --name Udo --room tron --seconds 5
TMPDIR=$PWD node --test --test-reporter spec "$project/tests/web/image.js"
inside snake-server admin ban 192.0.2.7 --data-dir "$volume"

echo "the health check fails while the server hangs, and once it has stopped"
kill -STOP "$server"
if inside "${health_check[@]}"; then fail "a hung server is healthy"; fi
kill -CONT "$server"
stop_container
grep 'info stopped' first.log || fail "the server did not stop cleanly"
if inside "${health_check[@]}"; then fail "a stopped server is healthy"; fi

echo "the key, the bans and the scores outlast a restart"
start_container second
key=$(grep -o 'public key .*' first.log)
grep "$key" second.log || fail "the key has changed"
inside snake-server admin bans --data-dir "$volume" | grep 192.0.2.7 || fail "the ban is gone"
inside snake-server scores --history --data-dir "$volume" | grep Udo || fail "the result is gone"
stop_container
