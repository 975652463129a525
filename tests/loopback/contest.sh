#!/usr/bin/env bash
# Runs the contest of docs/bots.md word for word, and checks its table against the server's log and replays.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"
need jq python3

ln -s "$project/docs" docs
# shellcheck disable=SC2016
sed -n '/^## A contest/,/^```$/p' docs/bots.md | sed '1,/^```sh$/d; $d' >commands
bash -eu commands >table.log || fail "the commands"

IFS=$'\t' read -r winner wins <table.log
[[ $wins == 2 && $(cut -f 1 table.log | sort | xargs) == "Easy Greedy Hard" ]] || fail "the table"
grep -q "\"$winner\" wins and takes the match" contest.log || fail "the log names another winner"
grep -qE 'round 1: .*(; [1-3]\. "[A-Za-z]+" [^;]*){3}$' contest.log || fail "not all three played the first round"
[[ -s greedy.key && -s easy.key && -s hard.key ]] || fail "the identities were not kept"
for replay in contest/replays/*; do snake-server verify "$replay" --json; done >verified.log
[[ $(jq -r '.result.match_winner // empty' verified.log) == "$winner" ]] || fail "the replays name another winner"
