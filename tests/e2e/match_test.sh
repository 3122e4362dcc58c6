#!/usr/bin/env bash
# A server, 32 bots and the game as separate processes: all join, none drops, and there are kills.
source "$(dirname "$0")/harness.sh"

start_server --max-players 33 --warm-up 0 --seed 5
farplane-bots "127.0.0.1:$port" --count 32 --duration 18s --json bots.json >bots.log &
bots=$!
farplane connect "127.0.0.1:$port" --name Ann --headless --autopilot --size 320x200 --duration 15s \
    --json game.json --screenshot game.png >game.log 2>&1 || fail "the game exited with $?"
wait $bots || fail "the bots exited with $?"

expect_json bots.json '.joined == 32 and .dropped == 0 and .refused == 0 and .malformed == 0'
expect_json bots.json '.kills > 0 and .hit_rate > 0 and .ship_updates_per_s > 100'
expect_json game.json '.joined and .flown > 500 and (.scoreboard | length) == 33'
[[ $(identify -format %k game.png) -gt 16 ]] || fail "the screenshot is nearly blank"
