#!/usr/bin/env bash
# What a bot costs, and whether farplane-bots' answers can be trusted. All but the first need root, and take a while.
# Usage: ./run bench bots [capacity [CORES...] | limits | compare [PAIRS]]
# With KEEP=FOLDER, the reports are copied there.
program=$(realpath "$1")
(($# > 1)) || exec "$program"
[[ -n ${FARPLANE_ISOLATED:-} ]] || FARPLANE_ISOLATED=yes exec unshare --net bash "$0" "$@"
shift
keep=${KEEP:+$(realpath -m "$KEEP")}
# shellcheck source=../control_groups.sh
source "$(dirname "$0")/../control_groups.sh"
PATH=$PATH:/usr/sbin:/sbin
ip link set lo up

seed=$RANDOM
host=127.0.0.1
on_host=()
bots_cores=1

# serve CORES: a new server, with that much CPU once it has started.
serve() {
    [[ -z ${server_pid:-} ]] || { kill "$server_pid" && wait "$server_pid"; }
    : >server.log
    "${on_host[@]}" farplane-server --bind "$host" --http-bind "$host" --http-port 9464 --trusted 10.77.0.2 --max-players 2048 \
        --mode deathmatch --seed "$seed" --warm-up 0 >>server.log 2>&1 </dev/null &
    server_pid=$!
    wait_until 90 grep -q listening server.log
    throttle server $server_pid "$1"
}

# bots NAME FLAGS...: leaves NAME.json and NAME.html. The verdict is read from those.
bots() {
    (
        throttle bots $BASHPID "$bots_cores"
        exec farplane-bots "$host" --light 90% --server-metrics 9464 --json "$1.json" --html "$1.html" "${@:2}" >"$1.txt"
    ) || true
    [[ -z $keep ]] || install -D -t "$keep" -m 644 "$1".*
}

# search NAME RESOURCE: says what the search found, and whether it named that resource.
search() {
    bots "$1" --find-capacity
    jq -r --arg name "$1" --arg wanted "$2" '"\($name): \(.capacity.players) players after \(.duration_s | round) s. The limit is named \(.bottleneck.resource), which is \(if .bottleneck.resource == $wanted then "right" else "WRONG" end): \(.bottleneck.evidence)"' "$1.json"
}

# holds CORES PLAYERS: whether a new server meets the search's own thresholds for five minutes.
holds() {
    jq -r --argjson count "$2" '
        "thresholds = \(.thresholds | map(.threshold | sub("(?<sign>[<>=])"; "{stage=hold}\(.sign)")) + ["joined==\($count)"])",
        "stage = [{ count = \($count), ramp = \"10s\", duration = \"12s\" }, { name = \"hold\", duration = \"5m\" }]"' \
        "cpu-$1.json" >hold.toml
    serve "$1"
    bots "cpu-$1-hold-$2" --scenario hold.toml --abort-on-fail
    jq -r --arg count "$2" '"  \($count) for five minutes: \(if .passed then "held" else .failures | join("; ") end)"' "cpu-$1-hold-$2.json"
    jq -e .passed "cpu-$1-hold-$2.json" >/dev/null
}

# capacity CORES: the search's answer is good if 9% fewer then hold, and 10% more do not. If either comes out the other
# way, the runs go on in steps of 5% to find by how much it was out.
capacity() {
    local answer held failed
    serve "$1"
    search "cpu-$1" cpu
    answer=$(jq .capacity.players "cpu-$1.json")
    held=$(((answer * 100 + 109) / 110))
    failed=$(((answer * 110 + 99) / 100))
    local good="$held $failed" step=$(((answer + 19) / 20))
    if holds "$1" $held; then
        while holds "$1" $failed; do held=$failed failed=$((failed + step)); done
    else
        until failed=$held held=$((held - step)) && ((held < 1)) || holds "$1" $held; do :; done
    fi
    echo "  The search said $answer. $held hold and $failed do not, which is $([[ "$held $failed" == "$good" ]] || echo 'NOT ')within 10%."
}

# The server is in a namespace of its own, behind a link that carries 3 Mbit/s from it.
bandwidth_limit() {
    unshare --net sleep infinity &
    local other=$! host=10.77.0.1
    wait_until 10 test ! "/proc/$other/ns/net" -ef /proc/self/ns/net
    local on_host=(nsenter --target "$other" --net)
    ip link add wire type veth peer name wire netns $other
    ip addr add 10.77.0.2/24 dev wire
    ip link set wire up
    "${on_host[@]}" ip addr add $host/24 dev wire
    "${on_host[@]}" ip link set wire up
    "${on_host[@]}" tc qdisc add dev wire root tbf rate 3mbit burst 16kb latency 100ms
    serve 1
    search bandwidth-3mbit bandwidth
}

generator_limit() {
    local bots_cores=0.06
    serve 1
    search generator-0.06 generator
}

# timed_run NAME PERCENT: a minute against a new server, whose ticks take that much longer.
timed_run() {
    local on_host=(env "LD_PRELOAD=$scratch/slow_tick.so" "SLOW_TICK_PERCENT=$2")
    serve 1
    bots "$1" --count 64 --duration 1m --quiet
}

# judge BASE NEW: prints the exit code of `compare`, and the change that it saw in the tick.
judge() {
    local code=0
    farplane-bots compare "$1.json" "$2.json" --quiet --json change.json 2>>compare.log || code=$?
    if ((code == 2)); then
        echo "2 (refused)"
    else
        jq -r --arg code $code '.metrics[0] | "\($code) (\(1000 * .change / .base | round / 10)%)"' change.json
    fi
}

# Each pair is two equal runs, and then one with the slowdown. No run is in two comparisons of a kind.
compare() {
    local pair equal slowed alarms=0 caught=0
    g++ -std=c++20 -O2 -shared -fPIC "${source_root:?}/tests/bench/bots/slow_tick/slow_tick_linux.cpp" -o slow_tick.so
    for ((pair = 1; pair <= $1; ++pair)); do
        timed_run "${pair}a" 0
        timed_run "${pair}b" 0
        timed_run "${pair}p" 20
        equal=$(judge "${pair}a" "${pair}b")
        slowed=$(judge "${pair}b" "${pair}p")
        echo "pair $pair, exit code and change in the tick: equal $equal, slowed $slowed"
        [[ $equal == 0\ * ]] || alarms=$((alarms + 1))
        [[ $slowed != 99\ * ]] || caught=$((caught + 1))
    done
    cat compare.log
    echo "Of $1 pairs of equal runs, $alarms did not pass. Of $1 slowdowns of 20%, $caught were caught."
}

echo "seed $seed"
case $1 in
capacity)
    shift
    (($#)) || set -- 0.05 0.07 0.1
    for cores in "$@"; do capacity "$cores"; done
    ;;
limits)
    bandwidth_limit
    generator_limit
    ;;
compare) compare "${2:-20}" ;;
*) fail "there is no measurement called \"$1\"" ;;
esac
