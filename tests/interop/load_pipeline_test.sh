#!/usr/bin/env bash
# Two linked generators load a directory's two servers. A real Prometheus scrapes them, and junitparser reads their verdict.
# shellcheck source=prometheus.sh
source "$(dirname "$0")/prometheus.sh"
# shellcheck source=isolated.sh
source "$(dirname "$0")/isolated.sh"

cat >prometheus.yml <<'YAML'
global: {scrape_interval: 250ms}
scrape_configs: [{job_name: bots, static_configs: [{targets: ["127.0.0.1:9465", "127.0.0.1:9466"]}]}]
YAML
prometheus --config.file prometheus.yml --storage.tsdb.path tsdb --web.listen-address 127.0.0.1:9090 >prometheus.log 2>&1 &
gives() { curl -sf 127.0.0.1:9090/api/v1/query --data-urlencode "query=$1" | jq -e ".data.result | $2" >/dev/null; }

start_directory
for number in 1 2; do
    farplane-server --bind 127.0.0.$number --http-bind 127.0.0.1$number --http-port 9464 --name "Staging $number" --warm-up 0 \
        --data-dir "data$number" --directory "$directory" >"server$number.log" 2>&1 </dev/null &
done
lists_two() { curl -sf "$directory/servers.json" | jq -e '.total == 2' >/dev/null; }
wait_until 60 lists_two

cat >mix.toml <<'TOML'
thresholds = ["joined==12", "input_ack_ms.p50{group=slow}>200", "input_ack_ms.p50{group=slow,stage=play}<200"]
group = [{ name = "fast", weight = 2 }, { name = "slow", latency = "200ms" }]
stage = [{ name = "rush", count = 12, duration = "2s" }, { name = "play", duration = "1h" }]
TOML
bots=(farplane-bots --directory "$directory" --scenario mix.toml --generators '127.0.0.1:9470,127.0.0.1:9471')
expect_error 1 'none is named "live"' "${bots[@]}" --generator 0 --named live
expect_error 2 'there is no group "slwo"' "${bots[@]}" --generator 0 --threshold 'dropped{group=slwo}==0'

"${bots[@]}" --generator 1 --count 13 --quiet 2>odd.log &
expect_error 2 '9471 differs in its --count' "${bots[@]}" --generator 0
wait $! && fail "a generator with another --count went on"
grep -q '9470 differs in its --count' odd.log || fail "only one of the generators said why it stopped"

"${bots[@]}" --generator 0 --metrics-port 9465 --json east.json --junit east.xml >east.log &
east=$!
"${bots[@]}" --generator 1 --metrics-port 9466 --json west.json >west.log &
west=$!

echo "Prometheus adds up the generators"
wait_until 60 gives 'sum(farplane_bots_playing)' '.[0].value[1] == "12"'
median='histogram_quantile(0.5, sum by (group, le) (rate(farplane_bots_input_ack_seconds_bucket[2s])))'
wait_until 20 gives "$median > 0.2" 'map(.metric.group) == ["slow"]'
wait_until 20 gives 'farplane_bots_stage_info{stage="play"}' 'length == 2'
curl -sf 127.0.0.1:9465/metrics | promtool check metrics || fail "promtool finds fault with the metrics"

echo "Interrupting one stops both, and each has the whole report"
kill -INT $west
for generator in $east $west; do wait "$generator" && fail "an interrupted run exited with 0"; done
jq -s . east.json west.json >both.json
expect_json both.json 'map([.runs, .snapshots, .input_ack_ms, .failures]) | .[0] == .[1]'
expect_json east.json '(.servers | map(.name) | sort) == ["Staging 1", "Staging 2"] and (.servers | all(.joins >= 4))'
expect_json east.json '(.groups | map([.name, .joined])) == [["fast", 8], ["slow", 4]]'

echo "junitparser reads the verdict"
/usr/bin/python3 - <<'PYTHON' || fail "the JUnit file is not as expected: $(cat east.xml)"
import junitparser
(suite,) = junitparser.JUnitXml.fromfile("east.xml")
failed = {case.name: bool(case.result) for case in suite}
assert suite.tests == len(failed) == 6 and suite.failures == sum(failed.values())
assert not failed["joined==12"] and not failed["input_ack_ms.p50{group=slow}>200"]
assert failed["input_ack_ms.p50{group=slow,stage=play}<200"]
PYTHON

echo "The servers' own metrics join the report, and a lost cause ends the run"
fleet=(farplane-bots 127.0.0.1 127.0.0.2 --count 6 --duration 1h --quiet)
expect_error 1 'cannot fetch it.*--http-port' "${fleet[@]}" --server-metrics 9464
expect_error 99 'snapshots<200 could no longer hold' "${fleet[@]}" --threshold 'snapshots<200' --abort-on-fail \
    --server-metrics 127.0.0.11:9464 --server-metrics http://127.0.0.12:9464/metrics --json watched.json
expect_json watched.json '.servers | all(.server_cores > 0 and .server_cores_allowed > 0 and .server_tick_stage_ms.simulate > 0)'
