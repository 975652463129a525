#!/usr/bin/env bash
# Runs a contest on a live server, with a program that starts `snake-bot --stdio` itself, and checks its table against
# the server's log and replays.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"
need jq python3

snake-server --bind 127.0.0.1 --data-dir contest --set room.mode=tron --set room.bots=0 --set room.speed=fast \
    --set room.width=24 --set room.height=20 --set room.min_players=3 --set room.wins=2 >contest.log &
server=$!
python3 "$project/tests/loopback/greedy_bot.py" snake-bot 127.0.0.1 --name Greedy \
    --identity greedy.key --rounds 12 &
snake-bot 127.0.0.1 --name Easy --identity easy.key --rounds 12 --strength easy &
snake-bot 127.0.0.1 --name Hard --identity hard.key --rounds 12 --strength hard &
snake-bot 127.0.0.1 --spectate --stdio --rounds 12 </dev/null |
    jq -rn 'first(inputs.result | select(.match_winner)).places | sort_by(-.wins)[] | [.name, .wins] | @tsv' >table.log || true # jq leaves before the spectator does
kill "$server" && wait

IFS=$'\t' read -r winner wins <table.log
[[ $wins == 2 && $(cut -f 1 table.log | sort | xargs) == "Easy Greedy Hard" ]] || fail "the table"
grep -q "\"$winner\" wins and takes the match" contest.log || fail "the log names another winner"
grep -qE 'round 1: .*(; [1-3]\. "[A-Za-z]+" [^;]*){3}$' contest.log || fail "not all three played the first round"
[[ -s greedy.key && -s easy.key && -s hard.key ]] || fail "the identities were not kept"
for replay in contest/replays/*; do snake-server verify "$replay" --json; done >verified.log
[[ $(jq -r '.result.match_winner // empty' verified.log) == "$winner" ]] || fail "the replays name another winner"
