#!/usr/bin/env bash
# A round of a real server, from its log to its result, its leaderboard, and the commands that read and erase records.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

mkfifo console
exec 3<>console
farplane-server --bind 127.0.0.1 --port 0 --http-port 0 --log-format json --record replays/ --data-dir own \
    --shared-dir shared --regular-after 1s --mode teams --fill 64 <console >server.log 2>replies.log &
logged() { jq -r "select(.event == \"$1\") | $2" server.log; }
has_logged() { grep -qs "\"event\":\"$1\"" server.log; }
wait_until 20 has_logged listening
address=$(logged listening .address)
leaderboard() { curl -s --noproxy '*' "$(logged http .address)/leaderboard" >leaderboard.json; }

# tell COMMAND PATTERN: the reply on the console has a line that matches.
tell() {
    echo "$1" >&3
    wait_until 20 grep -qE "$2" replies.log
}

farplane-bots "$address" --count 2 --duration 4m --quiet &
wait_until 120 grep -q '"event":"kill".*"cause":"laser"' server.log # a collision would leave no hits to count
tell next .
wait_until 20 has_logged records_saved

result=$(logged results .file)
expect_json "$result" '[.players[] | select(.key)] | length == 2 and all(.seconds_played > 0 and (.ai | not))'
expect_json "$result" '([.players[].hits] | add) > 0 and ([.players[].damage] | add) > 0 and ([.players[] | .shots >= .hits] | all)'
[[ -s $(jq -r .replay "$result") ]] || fail "the result names no replay"
kills=$(sed '/"event":"round_end"/q' server.log | grep -c '"event":"kill"')
expect_json "$result" "([.players[].deaths] | add) == $kills"
(($(logged score .place | wc -l) == $(jq '.players | length' "$result"))) || fail "the log lacks scores"

leaderboard
expect_json leaderboard.json '.total == 2 and .players[0].rounds == 1 and .players[1].rank == 2'
key=$(jq -r '.players[0].key' leaderboard.json)
name=$(jq -r '.players[0].name' leaderboard.json)
tell top "^1\. $name "
tell "export $name" '^exported, with 1 round'
expect_json "shared/exports/$key.json" ".held_name == \"$name\""
tell "erase $key" '^erased'
! grep -rq "$key" shared/results shared/exports || fail "the key is still there"
tell "season new Spring" '^Spring has begun'
leaderboard
expect_json leaderboard.json '.season == "Spring" and .total == 0'
[[ $(ls own) == server.key ]] || fail "the server's own folder has $(ls own)"
