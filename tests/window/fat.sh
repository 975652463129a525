#!/usr/bin/env bash
# On exFAT, which has no hard links, the client starts, plays, and keeps its identity from run to run.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"
need mkfs.exfat mount.exfat-fuse Xvfb

truncate -s 32M disk.img
mkfs.exfat disk.img >mkfs.log
mkdir disk
mount -t exfat-fuse -o loop disk.img disk >mount.log 2>&1 || skip "no image can be mounted here"
Xvfb -displayfd 1 -screen 0 640x400x24 -nolisten tcp -nolisten unix -noreset >display 2>xvfb.log &
await test -s display
start_server server

identity_after() {
    DISPLAY=:$(<display) ALSOFT_DRIVERS=null ASAN_OPTIONS=detect_leaks=0 \
        snake-client --profile disk/profile --name Kaa "$@" >client.log 2>&1 &
    await grep -q 'connected to room' client.log
    kill $!
    wait $! || fail "the client's exit status"
    ! grep 'could not\|cannot' client.log >&2 || fail "the client could not save"
    rm client.log
    cat disk/profile/identity.key
}
identity_after --solo >first
identity_after 127.0.0.1 >second
cmp first second || fail "the identity changed"
grep -q 127.0.0.1 disk/profile/journal.toml || fail "the server was not remembered"
