#!/usr/bin/env bash
# Runs every command of docs/bots.md word for word. Only ./run is replaced, by one that builds nothing.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"
need jq python3

ln -s "$project/docs" docs
# shellcheck disable=SC2016
printf '#!/bin/sh\nprogram=snake-$1\nshift\nexec "$program" "$@"\n' >run
chmod +x run
mkdir -p build/server-only
ln -s "$(dirname "$(command -v snake-bot)")" build/server-only/bin
PORT=8000 python3 "$project/tests/bot/battlesnake.py" >battlesnake.log 2>&1 &
await grep -q http battlesnake.log

# blocks LANGUAGE prints the page's code in that language.
blocks() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" docs/bots.md; }

blocks python | diff - docs/example_bot.py || fail "the page shows another example than the file"
blocks sh >commands
bash -eu commands >output.log 2>errors.log || fail "the commands"

blocks text >table
head -n "$(wc -l <table)" output.log | diff - table || fail "the first table is not the one on the page"
[[ $(grep -c '^verified: ' output.log) == 1 ]] || fail "the replay"
grep -q '"moves"' battlesnake.log || fail "the Battlesnake did not play"
! grep 'wrong: ' battlesnake.log || fail "the Battlesnake's requests"
grep '^{"joined"' output.log | jq -e '.joined == 1 and .turns > 0 and .errors == 0' || fail "the live game"
