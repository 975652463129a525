#!/usr/bin/env bash
# The linter's check of #includes passes an arrow that runs down, and names each one that runs up.
set -euo pipefail
check=$(realpath "$(dirname "$0")/../portable_includes.sh")
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT

# verdict FILE HEADER
verdict() {
    rm -rf "${tree:?}"/*
    mkdir -p "$tree"/{shared,server,client} "$tree/${1%/*}"
    echo "#include $2" >"$tree/$1"
    if said=$("$check" "$tree" 2>&1); then echo passes; elif [[ $said == *"$1"* ]]; then echo fails; fi
}

while read -r expected file header; do
    [[ $(verdict "$file" "$header") == "$expected" ]] || { echo "expected that $header in $file $expected" && exit 1; }
done <<'END'
passes client/view/screens/a.cpp "client/view/ui/app.hpp"
passes client/view/hud/a.cpp "client/view/board/skins.hpp"
passes client/view/hud/a.cpp <vector>
fails client/view/ui/a.cpp "client/view/stay/stay.hpp"
fails client/view/stay/a.cpp "client/view/paint/canvas.hpp"
fails client/view/board/a.cpp "client/view/hud/hud.hpp"
fails client/view/board/a.cpp "../hud/hud.hpp"
fails client/view/unlisted/a.cpp "client/view/ui/app.hpp"
fails client/view/screens/a.cpp "server/core/server.hpp"
fails client/netcode/a.cpp "client/view/ui/app.hpp"
fails server/core/a.cpp "client/netcode/client.hpp"
fails shared/game/a.cpp "server/core/server.hpp"
fails client/view/ui/a.cpp <unistd.h>
passes client/desktop/a.cpp <unistd.h>
END
