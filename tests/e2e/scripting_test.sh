#!/usr/bin/env bash
# A server hosts the shipped king of the hill for a game that lacks it. Then the script is broken in several ways.
source "$(dirname "$0")/harness.sh"
cp -r "$source_root/assets/examples/hill" hill
script=hill/modes/hill.lua

farplane-server --mods hill --mode hill --check-config >check.log 2>warnings.log || fail "the check refuses the example"
[[ ! -s warnings.log ]] || fail "the example draws a warning"
grep -q 'added mode hill' check.log || fail "the check does not list the mode"
expect_error 2 'mode: there is no "hill"' farplane-server --mode hill --check-config

mkfifo commands
exec 3<>commands
farplane-server --bind 127.0.0.1 --port 0 --mods hill --rotation hill:belt --fill 4 --warm-up 0 --results-time 1s \
    >server.log 2>replies.log <commands &
wait_until 20 grep -q 'listening.*127\.0\.0\.1:[0-9]' server.log
address=$(grep -m 1 listening server.log | grep -oE '127\.0\.0\.1:[0-9]+' | head -n 1)
farplane connect "$address" --headless --autopilot --size 320x200 --duration 2s --json game.json >game.log 2>&1 ||
    fail "the game exited with $?"
expect_json game.json '.joined and .mode == "hill"'

farplane connect "$address" --headless --autopilot --size 320x200 --duration 60s >game.log 2>&1 &
printf '\nif then\n' >"$script"
expect_error 2 'modes/hill.lua:2: unexpected symbol' farplane-server --mods hill --port 0 --bind 127.0.0.1
echo reload >&3
wait_until 20 grep -q 'modes/hill.lua:2: unexpected symbol' replies.log

printf '\n\nwhile true do end\n' >"$script"
expect_error 2 'modes/hill.lua:3: the script' farplane-server --mods hill --check-config
printf 'reload\nset rotation hill:belt,teams:belt\nnext\n' >&3
wait_until 20 grep -q 'script_error.*modes/hill.lua:3' server.log
wait_until 20 grep -q 'round_start.*teams' server.log

rm hill/modes/hill.toml
farplane-server --mods hill --check-config >check.log 2>warnings.log || fail "the check refuses an unused script"
grep -q 'no mode runs it' warnings.log || fail "the check says nothing of an unused script"
