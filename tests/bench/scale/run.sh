#!/usr/bin/env bash
# farplane-server on one core against farplane-bots on another, and then bare ENet moving the same datagrams.
# Usage: ./run bench scale [CLIENTS BEHAVIOUR MODE [BOTS' FLAGS] | most [CLIENTS...] | overload | soak [MINUTES]]
bare_enet=$(realpath "$1")
shift
# shellcheck source=../control_groups.sh
source "$(dirname "$0")/../control_groups.sh"
ulimit -n "$(ulimit -Hn)"
seed=$RANDOM
window=10
server_cores=0
bots_cores=1
server_flags=(--threads 1)
bots_flags=(--threads 1)

cpu_ns() { cat /proc/"$1"/task/*/schedstat | awk '{ sum += $1 } END { printf "%.0f", sum }'; }
resident_kb() { awk '/^RssAnon/ { print $2 }' "/proc/$1/status"; }
address_of() { grep -m 1 " $1 " server.log | grep -oE '127\.0\.0\.1:[0-9]+' | head -n 1; }
metric() { curl --silent "http://$(address_of http)/metrics" | awk -v name="$1" '$1 == name { print $2 }'; }
has_shed() { grep -q 'warning shedding' server.log; }

# cores_used SERVER CLIENTS: the two processes' shares of a core over the next window.
cores_used() {
    local server clients began=$EPOCHREALTIME
    server=$(cpu_ns "$1")
    clients=$(cpu_ns "$2")
    sleep "$window"
    jq -nr "[$(cpu_ns "$1") - $server, $(cpu_ns "$2") - $clients] | map(. / 1e9 / ($EPOCHREALTIME - $began)) | @tsv"
}

# start_battle CLIENTS MODE: the scenario is in battle.toml, and the server's console on descriptor 3.
start_battle() {
    rm -f console && mkfifo console && exec 3<>console
    : >server.log
    taskset -c "$server_cores" farplane-server --bind 127.0.0.1 --port 0 --http-port 0 --max-players "$1" --mode "$2" \
        --seed "$seed" --warm-up 0 "${server_flags[@]}" <console >>server.log 2>&1 &
    server_pid=$!
    wait_until 20 grep -q listening server.log
    taskset -c "$bots_cores" farplane-bots "$(address_of listening)" --scenario battle.toml --skill ace --seed "$seed" \
        --quiet --json bots.json "${bots_flags[@]}" &
    bots_pid=$!
}

# The bots' own verdict is not wanted here: their figures are printed.
stop_battle() {
    wait $bots_pid || true
    kill $server_pid
    wait $server_pid
}

# bare_cores CLIENTS: as cores_used, with messages as large as those of the measured stage.
bare_cores() {
    local down up server
    read -r down up < <(jq -r '.stages[1] | [.down_kbit_per_bot, .up_kbit_per_bot] | map(. * 125 / 30 - 38 | round) | @tsv' bots.json)
    taskset -c 0 "$bare_enet" server 0 "$1" "$down" $((window + 4)) >bare.txt &
    server=$!
    wait_until 5 test -s bare.txt
    taskset -c 1 "$bare_enet" clients "$(cat bare.txt)" "$1" "$up" $((window + 4)) >&2 &
    sleep 3
    cores_used $server $!
    wait $server
    wait
    rm bare.txt
}

# play CLIENTS BEHAVIOUR MODE: a ramp, the measured window and a round change. Sets $cores, $bot_cores, $kb and $bot_kb.
play() {
    local ramp=$(($1 > 1024 ? $1 / 128 : 8))
    cat >battle.toml <<TOML
group = [{ behaviour = "$2" }]
stage = [{ count = $1, ramp = "${ramp}s", duration = "$((ramp + 12))s" }, { duration = "${window}s" }, { duration = "6s" }]
TOML
    start_battle "$1" "$3"
    sleep $((ramp + 12))
    read -r cores bot_cores < <(cores_used $server_pid $bots_pid)
    kb=$(($(resident_kb $server_pid) / $1))
    bot_kb=$(($(resident_kb $bots_pid) / $1))
    sleep 1
    echo next >&3
    stop_battle
}

# measure CLIENTS BEHAVIOUR MODE [BOTS' FLAGS]
measure() {
    local bots_flags=("${bots_flags[@]}" "${@:4}") bare bare_clients shed=false
    play "$@"
    ! has_shed || shed=true
    read -r bare bare_clients < <(bare_cores "$1")
    jq -r --arg name "$*" --argjson cores "$cores" --argjson bare "$bare" --argjson bots "$bot_cores" \
        --argjson bare_clients "$bare_clients" --argjson shed $shed --arg kb $kb --arg bot_kb $bot_kb '
        def r: . * 100 | round / 100;
        .stages[1] as $battle
        | "\($name)\(if .overloaded or $shed then "   OVERLOADED: this run does not count" else "" end)",
          "  server \($cores * 100 | r)% of a core, bare ENet \($bare * 100 | r)%: ratio \($cores / $bare | r); \($kb) KB a client, all told",
          "  tick p50 \($battle.server_tick_ms.p50 | r) ms, p99 \($battle.server_tick_ms.p99 | r) ms; longest through a round change \(.stages[2].server_tick_ms.max | r) ms",
          "  joined \(.joined), dropped \(.dropped), reconnects \(.reconnects); a join took at most \(.join_ms.max | round) ms",
          "  down \($battle.down_kbit_per_bot | r) kbit/s; prediction missed \($battle.prediction_miss_rate // 0 | . * 100 | r)%",
          "  bots \($bots * 100 | r)% of a core, bare ENet clients \($bare_clients * 100 | r)%: ratio \($bots / $bare_clients | r); \($bot_kb) KB each"' bots.json
}

# most CLIENTS...: the server and nine light bots in ten, sharing two cores as they please, until that is too much.
most() {
    local server_cores=0,1 bots_cores=0,1 server_flags=() bots_flags=(--light 90%) clients trouble
    for clients in "$@"; do
        play "$clients" fight deathmatch
        printf '%s clients: the server takes %.2f cores and the bots %.2f' "$clients" "$cores" "$bot_cores"
        trouble=$(jq -r --argjson clients "$clients" '
            if .dropped > 0 or .joined < $clients then "not all stay in" elif .overloaded then "the bots fall behind" else "" end' bots.json)
        ! has_shed || trouble="the server sheds work"
        if [[ -n $trouble ]]; then
            echo ", and $trouble"
            return
        fi
        echo ", and all is well"
    done
}

# A server with 1,024 players is cut to half of the CPU that they take, and later given it all back.
overload() {
    cat >battle.toml <<'TOML'
group = [{ behaviour = "fight" }]
stage = [{ count = 1024, ramp = "8s", duration = "26s" }, { duration = "20s" }, { duration = "20s" }]
TOML
    start_battle 1100 deathmatch
    sleep 16
    read -r cores bot_cores < <(cores_used $server_pid $bots_pid)
    throttle server $server_pid "$(jq -n "$cores / 2")"
    printf 'The server took %.2f cores, and now has half of that.\n' "$cores"
    sleep 10
    farplane-bots "$(address_of listening)" --count 1 --duration 3s >newcomer.txt 2>&1 || true
    echo "A newcomer: $(grep -m 1 busy newcomer.txt || echo 'was not told that the server is busy')"
    sleep 7
    throttle server $server_pid 1
    sleep 17
    echo "Skipped ticks: $(metric farplane_skipped_ticks_total). Shedding step at the end: $(metric farplane_shedding_step)."
    stop_battle
    grep shedding server.log
    jq -r '"Joined \(.joined), dropped \(.dropped), reconnects \(.reconnects). Input acknowledged, p50 in the three stages: \([.stages[].input_ack_ms.p50 | round] | join(", ")) ms."' bots.json
}

# soak MINUTES: in assault and on two threads, while a tenth of the bots keep leaving and joining.
soak() {
    local server_cores=0,1 bots_cores=0,1 server_flags=(--threads 2) bots_flags=(--light 90%) minute
    cat >battle.toml <<TOML
group = [{ weight = 9 }, { behaviour = "churn" }]
stage = [{ count = 1024, ramp = "8s", duration = "$1m5s" }]
TOML
    start_battle 1100 assault
    for ((minute = 1; minute <= $1; ++minute)); do
        sleep 60
        echo "minute $minute: the server holds $(resident_kb $server_pid) KB, and has saved $(grep -c " results " server.log) results"
    done
    stop_battle
    jq -r '"\(.joins) joins, \(.dropped) dropped, \(.round_changes) round changes seen, overloaded: \(.overloaded)"' bots.json
    ! has_shed || echo "The server shed work."
}

echo "seed $seed"
case ${1:-all} in
soak) soak "${2:-10}" ;;
overload) overload ;;
most)
    shift
    (($#)) || set -- 1024 1280 1536 1792 2048 2560 3072 4096
    most "$@"
    ;;
all)
    for mode in deathmatch assault; do
        for behaviour in fight crowd; do measure 1024 $behaviour $mode; done
    done
    measure 1024 fight conquest
    measure 1024 fight deathmatch --light 100%
    measure 128 fight deathmatch
    ;;
*) measure "$@" ;;
esac
