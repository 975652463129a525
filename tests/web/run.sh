#!/usr/bin/env bash
# run.sh PROGRAMS NODE_ARGUMENT... runs Node in this folder, with the built programs on the PATH and no network.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

cd "$project/tests/web"
TMPDIR=$SNAKE_SANDBOXED node "${@:2}"
