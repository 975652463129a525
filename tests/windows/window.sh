#!/usr/bin/env bash
# The game's window, steered by real keys. run.sh sources this.
# shellcheck disable=SC2154 # run.sh sets the variables

on_window() { timeout 60 xdotool search --sync --onlyvisible --name '^Glitch Snake$' "$@"; }
press() { on_window windowfocus --sync key "$@"; }
has_size() { [[ $(on_window getwindowgeometry) == *"Geometry: $1"* ]]; }

# start_window LOG [ARGUMENT]... sets `client` to its process.
start_window() {
    wine "$game/snake-client.exe" "${@:2}" >"$1.log" 2>&1 &
    client=$!
}

quit_window() {
    wine taskkill /im snake-client.exe >/dev/null # as its close button does
    wait "$client" || fail "the game's exit status"
}

# The first snake, in the newest tick that the onlooker has written whole.
snake_is() { tail -n 3 seen | grep -m 1 '"type":"tick"' | is ".snakes[0] | $1"; }
of_snake() { tail -n 3 seen | grep -m 1 '"type":"tick"' | jq --raw-output ".snakes[0].$1"; }

# turn KEY_FOR_UP KEY_FOR_RIGHT KEY_FOR_DOWN KEY_FOR_LEFT turns the snake clockwise.
turn() {
    local -rA next=([up]=right [right]=down [down]=left [left]=up) key=([up]=$1 [right]=$2 [down]=$3 [left]=$4)
    local -r wanted=${next[$(of_snake heading)]}
    press "${key[$wanted]}"
    await snake_is ".heading == \"$wanted\""
    await snake_is ".steps > $(($(of_snake steps) + 2))"
}

steering() {
    echo "Arrows, and the keys in WASD's place on a French keyboard, turn the snake that a Linux bot sees"
    xdotool key Shift_L # X copies the layout from a keyboard at its first key
    setxkbmap fr
    start_server field --set room.bots=0 --set room.width=300 --set room.height=300 --set room.seed=1
    snake-bot 127.0.0.1 --spectate --stdio </dev/null >seen 2>/dev/null &
    start_window steered 127.0.0.1 --name "Zoë 蛇" --size 640x400
    await snake_is '.steps > 0 and .name == "Zoë 蛇"'
    turn Up Right Down Left
    for _ in 1 2 3 4; do turn 25 40 39 38; done # X's codes for the places
    press 47                                    # the French M
    await grep 'muted = true' "$user/AppData/Roaming/glitch-snake/client.toml"

    echo "The game goes on while its window is dragged"
    local X Y
    eval "$(on_window getwindowgeometry --shell | grep '^[XY]=')"
    xdotool mousemove $((X + 200)) $((Y + 12)) mousedown 1 sleep 0.2 mousemove_relative 30 30 sleep 0.2 mousemove_relative 30 30
    await stand_in dragged
    await snake_is ".steps > $(($(of_snake steps) + 20))"
    stand_in dragged || fail "the drag ended early"
    xdotool mouseup 1

    echo "It fills the screen, and comes back"
    press F11
    await has_size 1280x800
    press F11
    await has_size 6
    quit_window
    stop_server
    setxkbmap us
}

hosting() {
    echo "A profile from Linux opens, and PLAY WITH FRIENDS serves the page"
    cp -r "$project/tests/fixtures/full-profile-2" "profil ü"
    start_window host --profile "profil ü" --name Host --size 960x600
    press Down Return
    await grep 'connected to room' host.log
    curl -sf http://127.0.0.1:7400/ | grep -q '<canvas' || fail "the page" # on the profile's port
    plays "A guest joins the party" snake-bot ws://127.0.0.1:7400
    import -window root "$built/hosting.png"
    quit_window
    cmp "profil ü/identity.key" "$project/tests/fixtures/full-profile-2/identity.key"
    if grep 'left as it is' host.log; then fail "the profile was refused"; fi
}

# Wine scales up the window of a program that does not say that it minds the density itself.
dense_screen() {
    echo "On a screen of 192 dpi it draws every pixel itself"
    wine reg add 'HKCU\Control Panel\Desktop' /v LogPixels /t REG_DWORD /d 192 /f >/dev/null
    start_window dense --solo --size 1000x600
    await grep 'connected to room' dense.log
    await has_size 10
    import -window root "$built/dense.png"
    quit_window
    wine reg add 'HKCU\Control Panel\Desktop' /v LogPixels /t REG_DWORD /d 96 /f >/dev/null
}

window() {
    # Wine then draws the title bar and moves the window itself, as Windows does.
    wine reg add 'HKCU\Software\Wine\X11 Driver' /v Managed /d N /f >/dev/null
    steering
    hosting
    dense_screen
}
