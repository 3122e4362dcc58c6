#!/usr/bin/env bash
# A recording survives kill -9 but for its last seconds, plays in the game, and is never overwritten.
source "$(dirname "$0")/harness.sh"

start_server --fill 6 --warm-up 0 --record match.fpr --password sesame
farplane-bots "127.0.0.1:$port" --password sesame --count 2 --duration 1h >bots.log &
wait_until 20 grep -q '2/2 bots' bots.log
sleep 7
kill -KILL "$server_pid"
wait "$server_pid" 2>/dev/null || true

farplane replay match.fpr --at 2s --headless --duration 500ms --size 320x200 --json replay.json >game.log 2>&1 ||
    fail "the game exited with $?"
expect_json replay.json '.length_s >= 3 and .ships_in_sight > 0 and (.scoreboard | length) == 6'

cp match.fpr before.fpr
expect_error 2 'match.fpr: cannot record: it exists already' farplane-server --bind 127.0.0.1 --port 0 --record match.fpr
cmp match.fpr before.fpr || fail "the recording was changed"

printf 'FPREPLAY\x09\0\0\0' >newer.fpr
expect_error 2 'newer.fpr: a replay of format 9' farplane replay newer.fpr --headless
