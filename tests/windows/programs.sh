#!/usr/bin/env bash
# The server and the bot, with each other and with those of Linux. run.sh sources this.
# shellcheck disable=SC2154 # run.sh sets the variables

metric() { curl -sf http://127.0.0.1:9000/metrics | awk -v name="$1" '$1 == name { print $2 }'; }
has_players() { exe snake-server admin players --json "${@:2}" | is "length == $1"; }

the_zip() {
    echo "The zip needs only what Windows has, and the game has no console"
    local -r system='advapi32|avrt|comctl32|gdi32|imm32|iphlpapi|kernel32|msvcrt|mswsock|ole32|oleaut32|opengl32|setupapi'
    if x86_64-w64-mingw32-objdump -p "$game"/*.{exe,dll} | grep 'DLL Name' |
        grep -viE ": ($system|shell32|user32|version|winmm|ws2_32|OpenAL32|libfribidi)\.dll"; then fail "a missing DLL"; fi
    grep -q 'Windows GUI' < <(x86_64-w64-mingw32-objdump -p "$game/snake-client.exe") || fail "the game has a console"
    [[ $(exe snake-server --version) == "$(snake-server --version)" ]] || fail "the version"
    [[ $(wrestool --list "$game/snake-client.exe") == *group_icon*version* ]] || fail "the icon and the version"
}

serving() {
    local -r data=$user/AppData/Local/glitch-snake/server
    start_exe_server windows --set http.port=9000 --set room.bots=2
    plays "A Linux bot plays on the Windows server" snake-bot udp://127.0.0.1
    plays "and by WebSocket" snake-bot ws://127.0.0.1:7333
    plays "and by IPv6" snake-bot 'ws://[::1]:7333'
    curl -sf http://127.0.0.1:7333/game.wasm | cmp - "$game/web/game.wasm"

    echo "Its key and its admin channel are the owner's alone, and its port and folder are its own"
    # Wine gives the owner's rights to the owner's group too.
    [[ $(stat -c %a "$data/server.key" "$data/admin.sock") == ??0???0 ]] || fail "others can read the secrets"
    if exe snake-server --data-dir second 2>refusal; then fail "two servers on one port"; fi
    grep "cannot listen" refusal
    if exe snake-server --port 0 2>refusal; then fail "two servers in one folder"; fi
    grep "another server is using" refusal

    echo "It holds 30 Hz while a guest vanishes, and the other guest notices nothing"
    snake-bot udp://127.0.0.1 --name Stays --seconds 12 --json >stays.json &
    local -r stays=$!
    snake-bot udp://127.0.0.1 --name "Łukasz 蛇" &
    await has_players 2
    kill -KILL $!
    local -r first=$(metric snake_tick_duration_seconds_count) began=$(metric snake_uptime_seconds)
    wait $stays || fail "the guest who stayed"
    local -r ticks=$(($(metric snake_tick_duration_seconds_count) - first)) ended=$(metric snake_uptime_seconds)
    jq -n "$ticks / ($ended - $began)" | tee /dev/stderr | is '. > 29 and . < 31' || fail "the tick rate"
    is '.resumes == 0 and .desyncs == 0' stays.json || fail "$(<stays.json)"

    echo "admin takes names in any script"
    exe snake-server admin ban "Łukasz 蛇" --reason "für immer"
    exe snake-server admin bans | grep "für immer"
    exe snake-server admin reload

    echo "Ctrl-C tells the players and stops the server"
    snake-bot 127.0.0.1 2>told &
    await has_players 1
    stop_exe_server
    wait $! || true
    grep -i "shut" told
    [[ $(tail -n 1 windows.log) == *" stopped" && ! -e $data/admin.sock ]] || fail "an unclean stop"

    echo "Its data folder goes to Linux and back"
    cp -r "$data" "carried ü"
    start_server "carried ü"
    [[ $(grep -o 'public key .*' "carried ü.log") == $(grep -o 'public key .*' windows.log) ]] || fail "another key"
    snake-server admin bans --data-dir "carried ü" | grep "für immer"
    plays "A Windows bot plays on the Linux server" exe snake-bot udp://localhost
    plays "and by WebSocket" exe snake-bot ws://localhost:7333
    exe snake-bot 127.0.0.1 --seconds 2 --player "\"Z:${built//\//\\}\\bin\\stand-in.exe\" player"
    stop_server
    diff <(snake-server scores --history --json --data-dir "carried ü") \
        <(exe snake-server scores --history --json --data-dir "carried ü")
    local replay
    for replay in "carried ü"/replays/*; do diff <(snake-server verify "$replay") <(exe snake-server verify "$replay"); done

    echo "Closing the console stops it cleanly too, and so does a drain"
    start_exe_server closed --data-dir "carried ü"
    stand_in close snake-server.exe
    wait "$server" || fail "the exit status after closing"
    grep " stopped" closed.log
    start_exe_server drained --data-dir "carried ü"
    exe snake-server admin drain --data-dir "carried ü"
    wait "$server" || fail "the exit status after a drain"
}

matches() {
    echo "A seeded match ends alike on both systems"
    local -ra match=(--match hard easy --games 10 --seed 7 --json)
    diff <(snake-bot "${match[@]}") <(exe snake-bot "${match[@]}")

    echo "A program and a Battlesnake play a match"
    PORT=8000 python3 "$project/tests/bot/battlesnake.py" >battlesnake.log 2>&1 &
    await curl -sf http://127.0.0.1:8000/
    cp "$built/bin/stand-in.exe" "${game%/*}"
    exe snake-bot --match '"Spiele für 蛇\stand-in.exe" player' http://127.0.0.1:8000 --games 4 --jobs 2 --timeout 10000 \
        --replays "games ü" --json | tee /dev/stderr | is '.games == 4 and all(.players[]; .timeouts + .errors == 0)'
    kill $!
    local -ra replays=("games ü"/*)
    snake-server verify "${replays[0]}"
}

programs() {
    the_zip
    serving
    matches
}

# This namespace is the Windows machine, and `guest` a Linux one on its LAN.
networks() {
    mount -t tmpfs none /run
    ip netns add guest
    ip link add lan type veth peer name lan netns guest
    ip address add 192.0.2.1/24 broadcast + dev lan
    ip link set lan up
    ip -n guest address add 192.0.2.9/24 broadcast + dev lan
    ip -n guest link set lan up
    ip -n guest link set lo up
    await sh -c 'ip link show lan | grep "state UP" && ip -n guest link show lan | grep "state UP"'

    start_exe_server lan --data-dir lan --invite
    await grep 'Send this link to your friends: http://192.0.2.1:7333/' lan.log
    echo "Each side's search of the LAN finds the other"
    ip netns exec guest lan-search 7333 | grep -x 192.0.2.1:7333
    plays "A guest plays across the LAN" ip netns exec guest snake-bot udp://192.0.2.1
    plays "and the host at another of the server's addresses" snake-bot udp://127.0.0.1
    ip netns exec guest snake-server --data-dir guest --port 7334 >guest.log &
    await grep -q 'listening on' guest.log
    wine "$built/bin/lan-search.exe" 7334 | grep 192.0.2.9:7334
    kill $!
    stop_exe_server
    ip link delete lan
}
