#!/usr/bin/env bash
# gamedig, quakestat, rconclt and promtool against a server with 300 players.
# shellcheck source=prometheus.sh
source "$(dirname "$0")/prometheus.sh"
[[ -x $tools/node_modules/.bin/gamedig ]] || (cd "$tools" && npm install --silent --prefix . --ignore-scripts gamedig@5.3.3)
# shellcheck source=isolated.sh
source "$(dirname "$0")/isolated.sh"
PATH=$PATH:$tools/node_modules/.bin

port=32000
serve() {
    : >server.log
    farplane-server --name 'Häfen "1"' --max-players 400 --rcon-port 32001 --rcon-password secret --http-port 9464 \
        >>server.log 2>&1 </dev/null &
    server_pid=$!
    wait_until 20 grep -qs listening server.log
}
rcon() { rconclt -t 10 secret@127.0.0.1:32001 "$@"; }
connected() { curl -s 127.0.0.1:9464/status | jq -e ".players == $1" >/dev/null; }
serve
farplane-bots "127.0.0.1:$port" --count 300 --behaviour idle --duration 5m --quiet 2>bots.log &
bots=$!
wait_until 90 connected 300

# Both exit with 0 whatever happens. They are told to be patient, for the sake of a busy machine.
ask_gamedig() {
    gamedig --type protocol-valve --givenPortOnly --requestRules --socketTimeout 10000 --attemptTimeout 30000 \
        --host "$1" --port "$port" >gamedig.json
    expect_json gamedig.json '.name == "Häfen \"1\"" and .numplayers == 255 and (.players | length) == 255'
    expect_json gamedig.json '.raw.rules.players == "300" and .raw.rules.max_players == "400"'
}
ask_gamedig 127.0.0.1
NODE_OPTIONS="--require $interop/udp6.cjs" ask_gamedig ::1
quakestat -interval 3 -json -P -R -a2s "127.0.0.1:$port" >quakestat.json
expect_json quakestat.json '.[0] | .status == "online" and (.players | length) == 255 and .rules.players == "300"'

# rconclt reads one packet of a reply, as most clients do, so it follows the pages.
rcon status >status.txt
(($(grep -c '^#' status.txt) >= 60)) || fail "the first page is short: $(cat status.txt)"
pages=$(sed -n 's/^(page 1 of \([0-9]*\).*/\1/p' status.txt)
for page in $(seq 2 "$pages"); do rcon page "$page" status; done >>status.txt
(($(grep '^#' status.txt | cut -d ' ' -f 1 | sort -u | wc -l) == 300)) || fail "the pages lack players"
[[ $(rcon kick bot-300 enough) == "kicked bot-300" ]] || fail "the kick was refused"
wait_until 10 grep -q 'leave .*name=bot-300 .*kicked: enough' server.log
! rconclt -t 10 guess@127.0.0.1:32001 status 2>/dev/null || fail "a wrong password was taken"

curl -s 127.0.0.1:9464/metrics >metrics.txt
promtool check metrics <metrics.txt
promtool test rules "$interop/alerts_test.yml"
while read -r alert; do
    grep -q "alertname: $alert$" "$interop/alerts_test.yml" || fail "$alert has no test"
done < <(sed -n 's/.*- alert: //p' "$source_root/server/deploy/alerts.yml")
for metric in $(grep -oE 'farplane_[a-z_]+' "$source_root/server/deploy/alerts.yml"); do
    grep -q "^${metric}[ {]" metrics.txt || fail "the alert rules use $metric, which the server lacks"
done

# Behind a password, strangers learn how many play, but not who.
rcon set password sesame >/dev/null
lists_nobody() {
    quakestat -interval 3 -json -P -a2s "127.0.0.1:$port" | jq -e '.[0] | .numplayers > 0 and .players == []' >/dev/null
}
wait_until 20 lists_nobody

# The ban covers the address, so every bot goes. It is on the disk by the time the reply comes.
rcon ban bot-7 1h cheating | grep '^bot-7 is banned for 1h: cheating' >/dev/null || fail "the ban was refused"
kill -KILL "$server_pid"
kill -KILL "$bots" 2>/dev/null || true
wait "$server_pid" "$bots" 2>/dev/null || true
serve
expect_error 1 'banned for .*cheating' farplane connect "127.0.0.1:$port" --headless --duration 1s
echo "Both browsers list 255 of 300 players, RCON read $(wc -c <status.txt) bytes, kicked and banned, and promtool agrees."
