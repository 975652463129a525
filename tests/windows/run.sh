#!/usr/bin/env bash
# run.sh LINUX_PROGRAMS [PART]... tests the build for Windows under Wine, in closed namespaces and on an X server of its
# own. The parts are units, programs, networks and window.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

# Wine gets a home and a user of its own, and must neither fetch add-ons nor write menu entries.
export LC_ALL=C.UTF-8 HOME=$PWD USER="Zoë 蛇" WINEPREFIX=$project/build/wine WINEDEBUG=${WINEDEBUG:--all}
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' ALSOFT_DRIVERS=null
unset XDG_RUNTIME_DIR WAYLAND_DISPLAY
readonly built=$project/build/mingw game="$PWD/Spiele für 蛇/glitch-snake" user=$WINEPREFIX/drive_c/users/$USER

mkdir -p /tmp/.X11-unix
mount -t tmpfs none /tmp/.X11-unix
Xvfb -displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset >display 2>xvfb.log &
await test -s display
DISPLAY=:$(<display)
export DISPLAY

mkdir -p "$WINEPREFIX" "${game%/*}"
cmake -E chdir "${game%/*}" cmake -E tar xf "$project/build/windows/glitch-snake.zip"
wineserver --persistent
trap 'wineserver --kill' EXIT
wineboot --init >wineboot.log 2>&1
wine reg add 'HKCU\Software\Wine\WineDbg' /v ShowCrashDialog /t REG_DWORD /d 0 /f >/dev/null # it would wait for a click
rm -rf "$user"/AppData/*/glitch-snake

# exe NAME [ARGUMENT]... runs a program of the zip.
exe() { wine "$game/$1.exe" "${@:2}"; }
stand_in() { wine "$built/bin/stand-in.exe" "$@"; }
is() { jq --exit-status "$@" >/dev/null; }

# start_exe_server LOG [ARGUMENT]... sets `server` to its process.
start_exe_server() {
    wine "$game/snake-server.exe" "${@:2}" >"$1.log" 2>&1 &
    server=$!
    await grep -q 'listening on' "$1.log"
}

# With Ctrl-C, which is what Wine makes of SIGINT.
stop_exe_server() {
    kill -INT "$server"
    wait "$server" || fail "the server's exit status"
}

# plays WHAT COMMAND... passes once the bot has printed a tick of the game.
plays() {
    echo "$1"
    "${@:2}" --stdio --seconds 1.5 </dev/null >ticks || fail "$1"
    grep -q '"type":"tick"' ticks || fail "$1"
}

units() {
    # Without CI, which would force the one test that Windows cannot run: that of symbolic links.
    WINEPATH=$game env -u CI ctest --test-dir "$built" --output-on-failure --no-tests=error --parallel 2
}

# shellcheck source=tests/windows/programs.sh
source "$project/tests/windows/programs.sh"
# shellcheck source=tests/windows/window.sh
source "$project/tests/windows/window.sh"

parts=("${@:2}")
((${#parts[@]} > 0)) || parts=(units programs networks window)
for part in "${parts[@]}"; do
    printf '\n## %s\n' "$part"
    "$part"
done
echo "All passed under $(wine --version)."
