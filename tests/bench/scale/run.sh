#!/usr/bin/env bash
# farplane-server on one core against farplane-bots on another, and then bare ENet moving the same datagrams.
# Usage: ./run bench scale [CLIENTS BEHAVIOUR MODE | soak]
bare_enet=$(realpath "$1")
shift
source "$(dirname "$0")/../../e2e/harness.sh"
ulimit -n "$(ulimit -Hn)"
seed=$RANDOM
window=10

cpu_ns() { cat /proc/"$1"/task/*/schedstat | awk '{ sum += $1 } END { printf "%.0f", sum }'; }
resident_kb() { awk '/^RssAnon/ { print $2 }' "/proc/$1/status"; }

# cores_used PID: over the next window.
cores_used() {
    local before began=$EPOCHREALTIME
    before=$(cpu_ns "$1")
    sleep "$window"
    jq -n "($(cpu_ns "$1") - $before) / 1e9 / ($EPOCHREALTIME - $began)"
}

# start_battle CLIENTS MODE: the scenario is in battle.toml, and the server's console on descriptor 3.
start_battle() {
    rm -f console && mkfifo console && exec 3<>console
    : >server.log
    taskset -c 0 farplane-server --bind 127.0.0.1 --port 0 --max-players "$1" --mode "$2" --seed "$seed" --warm-up 0 \
        <console >>server.log 2>&1 &
    server_pid=$!
    wait_until 20 grep -q listening server.log
    taskset -c 1 farplane-bots "$(grep -m 1 listening server.log | grep -oE '127\.0\.0\.1:[0-9]+' | head -n 1)" \
        --scenario battle.toml --skill ace --seed "$seed" --threads 1 --quiet --json bots.json &
    bots_pid=$!
}

stop_battle() {
    wait $bots_pid
    kill $server_pid
    wait $server_pid
}

# bare_cores CLIENTS: with messages as large as those of the measured stage.
bare_cores() {
    local down up server
    read -r down up < <(jq -r '.stages[1] | [.down_kbit_per_bot, .up_kbit_per_bot] | map(. * 125 / 30 - 38 | round) | @tsv' bots.json)
    taskset -c 0 "$bare_enet" server 0 "$1" "$down" $((window + 4)) >bare.txt &
    server=$!
    wait_until 5 test -s bare.txt
    taskset -c 1 "$bare_enet" clients "$(cat bare.txt)" "$1" "$up" $((window + 4)) >&2 &
    sleep 3
    cores_used $server
    wait $server
    wait
    rm bare.txt
}

# measure CLIENTS BEHAVIOUR MODE. Sets $cores.
measure() {
    cat >battle.toml <<TOML
group = [{ behaviour = "$2" }]
stage = [{ count = $1, ramp = "8s", duration = "20s" }, { duration = "${window}s" }, { duration = "6s" }]
TOML
    start_battle "$1" "$3"
    sleep 20
    cores=$(cores_used $server_pid)
    local kb=$(($(resident_kb $server_pid) / $1)) bot_kb=$(($(resident_kb $bots_pid) / $1)) bare
    sleep 1
    echo next >&3
    stop_battle
    bare=$(bare_cores "$1")
    jq -r --arg name "$1 $2 $3" --argjson cores "$cores" --argjson bare "$bare" --arg kb $kb --arg bot_kb $bot_kb '
        def r: . * 100 | round / 100;
        .stages[1] as $battle
        | "\($name)\(if .overloaded then "   OVERLOADED: this run does not count" else "" end)",
          "  server \($cores * 100 | r)% of a core, bare ENet \($bare * 100 | r)%: ratio \($cores / $bare | r); \($kb) KB a client, all told",
          "  tick p50 \($battle.server_tick_ms.p50 | r) ms, p99 \($battle.server_tick_ms.p99 | r) ms; longest through a round change \(.stages[2].server_tick_ms.max | r) ms",
          "  joined \(.joined), dropped \(.dropped), reconnects \(.reconnects); a join took at most \(.join_ms.max | round) ms, over a ramp of 8 s",
          "  down \($battle.down_kbit_per_bot | r) kbit/s; \($battle.bytes_per_ship_update | r) bytes an update; prediction missed \($battle.prediction_miss_rate * 100 | r)%",
          "  bots \($battle.generator_cores * 100 | r)% of a core, \($bot_kb) KB each; late by \([.stages[].generator_late_ms.p99 | r] | join(", ")) ms at p99 in the three stages"' bots.json
}

soak() {
    cat >battle.toml <<'TOML'
group = [{ weight = 9 }, { behaviour = "churn" }]
stage = [{ count = 1024, ramp = "8s", duration = "10m5s" }]
TOML
    start_battle 1100 deathmatch
    for minute in {1..10}; do
        sleep 60
        echo "minute $minute: the server holds $(resident_kb $server_pid) KB"
    done
    stop_battle
    jq -r '"\(.joins) joins, \(.dropped) dropped, \(.round_changes) round changes seen, overloaded: \(.overloaded)"' bots.json
}

echo "seed $seed"
case $# in
1) soak ;;
3) measure "$@" ;;
*)
    for mode in deathmatch assault; do
        for behaviour in fight crowd; do
            measure 128 $behaviour $mode
            small=$cores
            measure 1024 $behaviour $mode
            echo "  a player costs $(jq -n "$cores / 8 / $small * 100 | round / 100") times as much as among 128"
        done
    done
    ;;
esac
