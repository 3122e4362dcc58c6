#!/usr/bin/env bash
# A best of three between real games, with a pause, a crashed player, a stranger, and a restart of the server.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
logged() { wait_until 60 grep -qE -- "$1" server.log; }
key_of() { XDG_DATA_HOME=$scratch/$1 farplane identity | grep -oE '[0-9a-f]{64}'; }

# play NAME: sets $game_pid. The autopilot says that it is ready.
play() {
    XDG_DATA_HOME=$scratch/$1 farplane connect "127.0.0.1:$port" --name "$1" --headless --autopilot --size 320x200 \
        --duration 280s >"$1.log" 2>&1 &
    game_pid=$!
}

# The match is tied to its port, so both runs need the same one.
serve() {
    farplane-server --bind 127.0.0.1 --port "$port" --mods mod --fill 4 <>console >server.log 2>replies.log &
    server_pid=$!
    logged listening
}

# In this mode the arena says who wins, two seconds into play.
mkdir -p mod/modes
printf 'title = "Fixed"\ngoal = "Wait."\nscript = "fixed.lua"\nteams = true\n' >mod/modes/fixed.toml
echo 'game.after(2, function() game.finish(game.arena == "belt" and "blue" or "red") end)' >mod/modes/fixed.lua
cat >final.toml <<END
name = "Final"
rounds = ["fixed:expanse", "fixed:belt", "fixed:expanse"]
results_time = "1s"
spectator_delay = "1s"

[red]
name = "Comets"
players = ["$(key_of Ann)"]

[blue]
name = "Owls"
players = ["$(key_of Bob)"]
END

start_server --fill 0
kill "$server_pid"
wait "$server_pid"
mkfifo console
serve
play Eve
logged 'join .*Eve .*as=player'
echo 'match final.toml' >console
logged 'join .*Eve .*as=spectator'

# Round 1 is begun by an admin and paused at once. Bob's game crashes meanwhile, and the server is told to stop after it.
play Bob
logged 'join .*Bob .*as=player'
printf 'start\npause\ndrain\n' >console
wait_until 20 grep -q '^draining' replies.log
kill -KILL "$game_pid"
play Bob
logged 'resume .*Bob'
sleep 2
! grep match_round server.log || fail "the round went on in its pause"
echo resume >console
logged 'match_round .*winner=Comets'
wait "$server_pid" || fail "the drain did not end well"

# Bob and Eve come back by themselves, and the other rounds begin when both teams are ready.
serve
logged 'match_resumed .*Comets 1, Owls 0'
play Ann
logged 'match_round .*round=2 winner=Owls'
logged match_result
logged 'join .*Eve .*as=spectator'
logged 'join .*Eve .*as=player'

folder=$(dirname "$(grep -oP 'match_result file=\K.*' server.log)")
expect_json "$folder/result.json" '.ending == "played" and .winner == "red" and .red.rounds_won == 2'
expect_json "$folder/result.json" '[.rounds[].winner] == ["red", "blue", "red"] and .blue.players[0].name == "Bob"'
expect_json "$folder/result.json" '[.rounds[].players[].name] | unique == ["Ann", "Bob"]'
for replay in $(jq -r '.rounds[].replay' "$folder/result.json"); do
    farplane replay "$folder/$replay" --at 1s --headless --size 320x200 >/dev/null || fail "$replay does not play"
done
