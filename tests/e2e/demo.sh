#!/usr/bin/env bash
# demo.sh FOLDER: a short match of a server, bots and the game, with no display. Leaves its pictures in the folder.
out=$(realpath -m "${1:?name a folder for the screenshots}")
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
bots=23 seconds=20

start_server --mode teams --arena belt --max-players $((bots + 1)) --seed 2 --record match.fpr
echo "A server on 127.0.0.1:$port, $bots bots and the game on autopilot fight for $seconds s..."
farplane-bots "127.0.0.1:$port" --count $bots --duration $((seconds + 2))s --quiet --json bots.json >bots.log 2>&1 &
bots_pid=$!
echo
farplane connect "127.0.0.1:$port" --name You --headless --autopilot --seed 2 --duration ${seconds}s \
    --screenshot "$out/pilot.png" --json "$out/game.json" || fail "the game exited with $?"
wait $bots_pid || fail "the bots exited with $?"
kill "$server_pid"
wait "$server_pid" || fail "the server exited with $?"
cp match.fpr bots.json "$out"

farplane replay match.fpr --headless --at 10s --screenshot "$out/director.png" >/dev/null
farplane replay match.fpr --headless --at 15s --classic --size 960x720 --screenshot "$out/classic.png" >/dev/null
echo
jq -r '"\(.joined) bots joined, \(.dropped) dropped, and they made \(.kills) kills."' bots.json
echo "Screenshots, and a replay for \`./run play replay\`:"
printf '  %s\n' "$out"/{pilot.png,director.png,classic.png,match.fpr}
