#!/usr/bin/env bash
# Two servers, started by the template unit's own command line, with a real Prometheus that is asked every query of the
# Grafana dashboard, and a stand-in for a chat service.
# shellcheck source=prometheus.sh
source "$(dirname "$0")/prometheus.sh"
# shellcheck source=isolated.sh
source "$(dirname "$0")/isolated.sh"
deploy=$source_root/server/deploy

# The template is as well confined as the plain unit.
confinement() { grep -vE '^(#|Description=|Exec)' "$1"; }
diff <(confinement "$deploy/farplane.service") <(confinement "$deploy/farplane@.service") || fail "the units differ"

# start_instance NAME PORT HTTP_PORT: does what systemd would, with the scratch folder for /etc and /var/lib.
start_instance() {
    printf 'name = "%s"\nport = %s\nhttp_port = %s\nfill = 4\ntime_limit = "3s"\nresults_time = "1s"\n' "$1" "$2" "$3" \
        >"servers/$1.toml"
    local command
    read -ra command < <(sed -n "s|%i|$1|g; s|/etc/farplane/||; s|\${STATE_DIRECTORY}|state|g; s|^ExecStart=||p" \
        "$deploy/farplane@.service")
    no_proxy='*' "${command[@]}" >"$1.log" 2>&1 </dev/null &
    server_pid=$!
    wait_until 20 grep -qs listening "$1.log"
    farplane-bots "127.0.0.1:$2" --count 2 --duration 5m --quiet &
}
mkdir servers
start_instance duel 32001 9465
start_instance teams 32002 9466
! cmp -s state/servers/{duel,teams}/server.key || fail "the two have one key"

cat >prometheus.yml <<EOF
global: {scrape_interval: 1s}
rule_files: [$deploy/alerts.yml]
scrape_configs:
  - job_name: farplane
    static_configs: [{targets: ["127.0.0.1:9465", "127.0.0.1:9466"]}]
EOF
prometheus --config.file prometheus.yml --storage.tsdb.path tsdb --web.listen-address 127.0.0.1:9090 >prometheus.log 2>&1 &
ask() { curl -s --noproxy '*' 127.0.0.1:9090/api/v1/query --data-urlencode "query=$1"; }
gives() { ask "$1" | jq -e ".status == \"success\" and (.data.result | $2)" >/dev/null; }
is_scraped() { gives 'count(count_over_time(farplane_players[1m]) >= 4) == 2' 'length == 1'; }
wait_until 60 is_scraped

# Grafana fills in these two variables. A query that names no real metric is no error, but gives nothing.
queries=0
while read -r query; do
    query=${query//\$__rate_interval/1m}
    query=${query//\$instance/(127.0.0.1:9465|127.0.0.1:9466)}
    gives "$query" 'length > 0 and all(.value[1] != "NaN")' || fail "$query gives $(ask "$query")"
    queries=$((queries + 1))
done < <(jq -r '.panels[].targets[].expr' "$deploy/dashboard.json")
((queries >= 20)) || fail "the dashboard has only $queries queries"
gives "$(jq -r '.templating.list[1].query | capture("\\((?<series>.*), instance\\)").series' "$deploy/dashboard.json")" \
    'length == 2' || fail "the dashboard's list of servers is wrong"
gives 'sum(farplane_players)' '.[0].value[1] == "4"' || fail "Prometheus does not count four players"

# Each server's leaderboard has the other's players.
lists_all_four() { curl -s --noproxy '*' 127.0.0.1:9465/leaderboard | jq -e '.total == 4' >/dev/null; }
wait_until 30 lists_all_four

# A reload turns the webhook on. The stand-in refuses the first post, so the first round's line comes by a retry.
python3 "$interop/chat_service.py" 9470 >posts.json &
echo 'http://127.0.0.1:9470/api/webhooks/1/SECRET' >webhook
printf 'webhook_file = "../webhook"\nwebhook_events = ["round_end", "stopping"]\n' >>servers/teams.toml
kill -HUP "$server_pid"
wait_until 60 grep -q webhook_recovered teams.log
kill "$server_pid"
wait "$server_pid"
jq -s . posts.json >all_posts.json
expect_json all_posts.json '.[0].text | startswith("[teams] deathmatch in")'
expect_json all_posts.json '(.[-1].text | contains("The server is stopping")) and all(.allowed_mentions.parse == [])'
! grep -q SECRET teams.log || fail "the log has the webhook's address"
echo "Prometheus answers all $queries queries of the dashboard, the servers share records, and the webhook posts."
