#!/usr/bin/env bash
# From a directory's list and from a link into a game, and through a server's restart.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
small=(--headless --size 320x200)
briefly=("${small[@]}" --duration 200ms)
export no_proxy='*'

expect_error 2 'nowhere to look' farplane servers
expect_error 2 'bad directory' farplane servers --directory ftp://127.0.0.1
expect_error 2 '--internet' farplane host --listed
expect_error 2 '--listed: name the directory' farplane host --headless --internet --listed
expect_error 2 'neither a command nor' farplane sollo
expect_error 2 'neither a command nor' farplane -- --headless
expect_error 2 'cut short' farplane connect farplane://127.0.0.1:1/party=x --headless

# shellcheck disable=SC2119
start_directory
start_server --name Harbour --fill 3 --warm-up 10m --data-dir harbour --directory "$directory"
is_listed() { farplane servers --directory "$directory" --json servers.json >servers.txt && grep -q Harbour servers.txt; }
wait_until 20 is_listed
expect_json servers.json ".servers | length == 1 and (.[0] | .name == \"Harbour\" and .address == \"127.0.0.1:$port\" and .players == 0)"
link=$(jq -r '.servers[0].invitation' servers.json)

# The key in a link is the only one that will do, for the game and for the bots.
forged=${link%key=*}key=$(farplane identity)
expect_error 1 'not the one in the invitation' farplane connect "$forged" --password sesame --trust-new-key "${briefly[@]}"
! farplane-bots "$forged" --count 1 --duration 1s >bots.txt 2>&1 || fail "a bot joined a server with another key"
grep -q 'not the one in the invitation' bots.txt || fail "the bots did not say why: $(cat bots.txt)"
! grep join server.log || fail "somebody got in"

# A dead directory is one line, and stops no join.
kill "$directory_pid"
wait "$directory_pid"
expect_error 1 "$directory: cannot fetch" farplane servers --directory "$directory"
farplane connect "$link" --name Ada "${small[@]}" --duration 100s --json ada.json >ada.log 2>&1 &
ada=$!
wait_until 30 grep -q 'join.*Ada' server.log

# A drain during the warm-up stops the server at once. The game waits for the next one.
sleep 1
kill -USR1 "$server_pid"
wait "$server_pid"
wait_until 20 grep -q 'may be restarting' ada.log
farplane-server --bind 127.0.0.1 --port "$port" --data-dir harbour >second.log 2>&1 </dev/null &
wait_until 30 grep -qs 'join.*Ada' second.log
kill -INT "$ada"
wait "$ada" || fail "the game that rejoined exited with $?"
farplane-bots "$link" --count 1 --duration 1s --quiet || true
grep -q 'join.*bot-1' second.log || fail "a bot did not join by the link"

# A hosted game prints its link.
farplane host --port 0 --fill 1 --password sesame "${small[@]}" --duration 100s --json host.json >host.log 2>&1 &
host=$!
wait_until 30 grep -qs '^reach: local_only' host.log
hosted=$(sed -n 's/^invitation: //p' host.log | tail -n 1)
farplane connect "$hosted" --password sesame "${briefly[@]}" --json guest.json >/dev/null
expect_json guest.json ".server == \"Pilot's game\""
kill -INT "$host"
wait "$host"
expect_json host.json ".invitation == \"$hosted\" and .reach == \"local_only\""
