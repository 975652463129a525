#!/usr/bin/env bash
# bench.sh ORDINARY_PROGRAMS STATIC_PROGRAMS [PLAYERS [SECONDS]] compares the two servers' CPU time. They run at the same
# time on one core, each under its own bots on another, so whatever else the machine does meets both alike.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

declare -ri players=${3:-200} seconds=${4:-20}
readonly -a builds=("$1" "$2")

cpu_nanoseconds() { cat /proc/"$1"/task/*/schedstat | awk '{ sum += $1 } END { printf "%.0f\n", sum }'; }
have_joined() { (($(grep -c ' joined ' "$1") >= players)); }

# measure SCHEME FIRST prints a row. FIRST is the build that starts first.
measure() {
    local -a servers bots before used
    local -i build
    for build in "$2" $((1 - $2)); do
        rm -rf "data$build" "$build.log"
        taskset --cpu-list 0 "${builds[build]}/snake-server" --data-dir "data$build" --port $((7333 + build)) \
            --set "server.max_players=$players" --set "server.per_address=$players" >"$build.log" 2>&1 &
        servers[build]=$!
        await grep -q 'listening on' "$build.log"
        taskset --cpu-list 1 snake-bot "$1://127.0.0.1:$((7333 + build))" --count "$players" --strength easy \
            >"bots$build.log" 2>&1 &
        bots[build]=$!
    done
    for build in 0 1; do await have_joined "$build.log"; done
    for build in 0 1; do before[build]=$(cpu_nanoseconds "${servers[build]}"); done
    sleep "$seconds"
    for build in 0 1; do used[build]=$(($(cpu_nanoseconds "${servers[build]}") - before[build])); done
    kill "${bots[@]}" "${servers[@]}"
    wait
    awk -v link="$1" '{ printf "| %s | %.0f | %.0f | x%.2f |\n", link, $1 / 1e6, $2 / 1e6, $2 / $1 }' <<<"${used[*]}"
}

printf '%d players for %d s\n\n| Link | Ordinary, CPU ms | Static, CPU ms | Ratio |\n|---|---|---|---|\n' "$players" "$seconds"
for scheme in udp ws; do
    for first in 0 1 0 1; do measure $scheme $first; done
done
