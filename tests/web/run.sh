#!/usr/bin/env bash
# run.sh PROGRAMS NODE_ARGUMENT... runs Node in this folder, with the built programs on the PATH and no network.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

# For WebKit, which has no setting for names, and needs an X server.
echo '127.0.0.1 localhost snake.test' >hosts
mount --bind hosts /etc/hosts
ip address add 127.0.0.2/8 dev lo # with only 127.0.0.1, the C library looks no name up for it
mkdir -p /tmp/.X11-unix
mount -t tmpfs none /tmp/.X11-unix

cd "$project/tests/web"
TMPDIR=$SNAKE_SANDBOXED node "${@:2}"
