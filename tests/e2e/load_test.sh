#!/usr/bin/env bash
# farplane-bots as a host uses it: mistakes, refusals, a stalled or killed server, Ctrl-C, thresholds and merging.
source "$(dirname "$0")/harness.sh"

exits_with() {
    local code=0
    "${@:2}" >bots.log || code=$?
    ((code == $1)) || fail "${*:2} exited with $code, not $1"
}

start_server --max-players 6 --name '<b>Pit</b>' --password sesame
server=127.0.0.1:$port
bots=(farplane-bots "$server" --password sesame)

echo "Mistakes are refused before the run"
expect_error 2 'name the server' farplane-bots
expect_error 2 'threshold: unknown metric "kils".*"kills"' "${bots[@]}" --threshold 'kils>0'
expect_error 2 'duration: "30" is not a duration' "${bots[@]}" --duration 30
expect_error 2 'behaviour.*did you mean "crowd"' "${bots[@]}" --behaviour crwod
expect_error 2 'ramp is longer' "${bots[@]}" --ramp 1m
expect_error 2 'cannot write: Is a directory' "${bots[@]}" --json .
expect_error 1 'password: give .* --password' farplane-bots "$server" --count 1

echo "A low limit on open files is raised, and refusals print their cure"
(ulimit -Sn 16 && exits_with 0 "${bots[@]}" --count 20 --duration 2s --json full.json)
expect_json full.json '.joined == 6 and .refused == 14 and .refusals.full.count == 14'
grep -q '14 refused (full).*--max-players' bots.log || fail "no cure was printed"

echo "A stalled server shows, and Ctrl-C still reports"
"${bots[@]}" --count 4 --duration 1h --threshold 'input_ack_ms.p99<500' --json stall.json >stall.log &
stalled=$!
wait_until 20 grep -q '4/4 bots' stall.log
kill -STOP "$server_pid"
sleep 1
kill -CONT "$server_pid"
sleep 1
kill -INT $stalled
exits_with 99 wait $stalled
expect_json stall.json '.interrupted and .dropped == 0 and (.passed | not)'
expect_json stall.json '[.input_ack_ms, .snapshot_gap_ms] | all(.p99 > 500 and .max > 900)'
grep -q $'\e' stall.log && fail "piped output has escape sequences"

echo "A run that was cut short does not pass"
"${bots[@]}" --scenario soak --count 4 --json soak.json >soak.log &
soak=$!
wait_until 40 grep -qE ' [1-4]/4 bots' soak.log
kill -INT $soak
wait $soak && fail "an interrupted soak exited with 0"
expect_json soak.json '(.passed | not) and (.failures | any(test("interrupted")))'

echo "A report that cannot be saved goes elsewhere, and the run still passes"
exits_with 0 "${bots[@]}" --count 2 --duration 2s --quiet --html /dev/full --json kept.json 2>notice.log
grep -q 'No space left on device, so the report went to' notice.log || fail "there was no notice"
grep -q '</html>' "$XDG_DATA_HOME"/farplane/reports/*-full || fail "the page was lost"
expect_json kept.json .passed

echo "Generators with one seed start together, and merge"
together=(--count 3 --duration 3s --seed 1 --start-at $(($(date +%s) + 3)) --quiet)
"${bots[@]}" "${together[@]}" --json east.json &
east=$!
"${bots[@]}" "${together[@]}" --json west.json --latency 100ms
wait $east
exits_with 0 farplane-bots merge east.json west.json --threshold 'joined==6' --json both.json --html both.html
jq -s . east.json west.json both.json >all.json
expect_json all.json '(.[0].started_unix_ms - .[1].started_unix_ms | fabs) < 500'
expect_json all.json '.[2].input_ack_ms.count == .[0].input_ack_ms.count + .[1].input_ack_ms.count'
expect_json both.json '.dropped == 0 and .server_name == "<b>Pit</b>"'
grep -qF '&#60;b&#62;Pit' both.html || fail "the page lacks the server's name as text"
expect_error 2 'cannot merge kept.json and east.json: they started' farplane-bots merge east.json kept.json

echo "A comparison passes an equal run, fails a dearer one, and refuses another load"
old=$source_root/tests/client/bots/two_bots_1.0.json
jq '.raw.slices[].down_bytes *= 2' "$old" >dearer.json
exits_with 0 farplane-bots compare "$old" "$old"
exits_with 99 farplane-bots compare "$old" dearer.json --html change.html --json change.json
expect_json change.json '.metrics | map(select(.verdict == "worse").metric) == ["down_kbit_per_bot"]'
expect_error 2 'cannot compare east.json and west.json: the bots differ.*latency 100ms' farplane-bots compare east.json west.json
expect_error 2 'would be overwritten' farplane-bots compare "$old" dearer.json --json dearer.json

gate=("${bots[@]}" --count 4 --threshold 'joined==4' --threshold 'dropped==0' --threshold 'server_tick_ms.p99<16.6')

echo "The gate fails a server that is frozen for two thirds of the time"
"${gate[@]}" --duration 5s --json frozen.json >frozen.log &
frozen=$!
wait_until 20 grep -q '4/4 bots' frozen.log
for _ in 1 2; do
    kill -STOP "$server_pid"
    sleep 1
    kill -CONT "$server_pid"
    sleep 0.5
done
exits_with 99 wait $frozen
expect_json frozen.json '.server_stall_rate > 0.2 and .dropped == 0'

echo "The gate fails a server that is killed"
"${gate[@]}" --duration 4s --json killed.json >killed.log &
killed=$!
wait_until 20 grep -q '4/4 bots' killed.log
kill -KILL "$server_pid"
exits_with 99 wait $killed
expect_json killed.json '.dropped == 4 and (.failures | any(test("stopped answering")))'

echo "An absent server fails within seconds, and leaves no earlier report standing"
expect_error 1 "cannot connect to $server: no answer" "${bots[@]}" --duration 1h --json kept.json
expect_json kept.json '.passed | not'
