#!/usr/bin/env bash
# On exFAT, which has no hard links and no sockets, a server keeps its key from run to run, and records games.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"
need mkfs.exfat mount.exfat-fuse

truncate -s 32M disk.img
mkfs.exfat disk.img >mkfs.log
mkdir disk
mount -t exfat-fuse -o loop disk.img disk >mount.log 2>&1 || skip "no image can be mounted here"
touch disk/file
! ln disk/file disk/link 2>/dev/null || fail "this file system has hard links"

key_of_a_run() {
    start_server disk/game
    await snake-bot 127.0.0.1 --room tron --seconds 4 # where it scores by moving
    stop_server
    grep -o 'public key .*' game.log
    rm game.log
}
first=$(key_of_a_run)
second=$(key_of_a_run)
[[ -n $first && $first == "$second" ]] || fail "the key changed: $first, then $second"
replays=(disk/game/replays/*)
snake-server verify "${replays[0]}" --data-dir disk/game
snake-server scores --history --data-dir disk/game | grep "${replays[0]##*/}"
