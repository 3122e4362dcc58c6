#!/usr/bin/env bash
# Two games in a party stay in one wing through a rejoin and a change of round, and nobody else learns their code.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
small=(--headless --size 320x200)
code=Comets42

# together FILE: Ann and Bob are in one full wing, which Ann leads.
together() {
    # shellcheck disable=SC2016
    expect_json "$1" '.scoreboard as $all | ($all[] | select(.name == "Ann")) as $ann | ($all[] | select(.name == "Bob")) as $bob
        | $ann.wing != null and $ann.wing == $bob.wing and $ann.team == $bob.team and $ann.leads_wing
        and ([$all[] | select(.wing == $ann.wing)] | length) == 5'
}

# visit NAME FILE FLAGS...: plays for a moment. It fails if a busy machine had not yet shown the visitor their own line.
visit() {
    farplane connect "127.0.0.1:$port" --name "$1" "${small[@]}" --duration 600ms --json "$2" "${@:3}" >/dev/null &&
        jq -e --arg name "$1" 'any(.scoreboard[]; .name == $name and .wing != null)' "$2" >/dev/null
}

expect_error 2 '--party.*64 bytes' farplane connect 127.0.0.1:1 --headless --party "$(printf '%065d' 0)"

start_server --rotation teams,capture --fill 12 --time-limit 2s --results-time 1s --record match.fpr
farplane connect "127.0.0.1:$port" --name Ann --party "$code" "${small[@]}" --duration 100s >ann.log 2>&1 &
ann=$!
wait_until 30 grep -q 'join.*Ann' server.log
wait_until 60 visit Bob first.json --party "$code"
together first.json

# Bob has left. He comes back by the invitation that his game would have copied, and stays for a new round.
link=$(jq -r .invitation first.json)
[[ $link == *party=$code* ]] || fail "the invitation lacks the party: $link"
visits=$(grep -c 'join.*Bob' server.log)
farplane connect "$link" --name Bob "${small[@]}" --duration 100s --json bob.json >bob.log 2>&1 &
bob=$!
has_begun_a_round_since_bob_rejoined() {
    awk -v visits="$visits" '/join.*Bob/ {joins++} joins > visits && /round_start/ {seen = 1} END {exit !seen}' server.log
}
wait_until 30 has_begun_a_round_since_bob_rejoined

wait_until 60 visit Eve eve.json
together eve.json
expect_json eve.json '[.scoreboard[] | select(.ai | not)] | group_by(.team) | map(length) | sort == [1, 2]'
kill -INT "$bob"
wait "$bob"
together bob.json
kill -INT "$ann"
wait "$ann"
kill -INT "$server_pid"
wait "$server_pid"

! grep -i "$code" eve.json server.log || fail "the party's code was given away"
farplane replay match.fpr --at 1s "${small[@]}" --duration 100ms --json replay.json >/dev/null
expect_json replay.json '.scoreboard[] | select(.name == "Ann") | .wing == .team + " Alpha" and .leads_wing'
