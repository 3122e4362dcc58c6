#!/usr/bin/env bash
# farplane-bots from another network namespace: its figures against the kernel's and a set link, and its printed cures.
source "$(dirname "$0")/../e2e/harness.sh"

host=farplane-host-$$
guest=farplane-guest-$$
trap 'clean_up; ip netns del $host; ip netns del $guest' EXIT
ip netns add $host
ip netns add $guest
ip link add wire netns $host type veth peer name wire netns $guest
ip -n $host addr add 10.77.0.1/24 dev wire
ip -n $guest addr add 10.77.0.2/24 dev wire
for space in $host $guest; do
    ip -n "$space" link set wire up
    ip -n "$space" link set lo up
done

serve() {
    [[ -z ${server_pid:-} ]] || { kill "$server_pid" && wait "$server_pid"; }
    : >server.log
    ip netns exec $host farplane-server --bind 10.77.0.1 --warm-up 0 "$@" >>server.log 2>&1 </dev/null &
    server_pid=$!
    wait_until 20 grep -qs listening server.log
}
bots() { ip netns exec $guest farplane-bots 10.77.0.1 "$@" >bots.log || fail "the bots exited with $?"; }

# The kernel also counts 14 bytes of Ethernet header a packet.
kernel_bytes() {
    ip -n $guest -json -stats link show wire | jq '.[0].stats64 | map_values(.bytes - 14 * .packets)'
}

serve --max-players 500
bots --count 500 --behaviour idle --duration 5s --json limited.json
expect_json limited.json '.joined == 16 and .refusals.address_limit.count > 0'
read -ra cure < <(grep -oE -- '--trusted [0-9.]+' bots.log)
serve --max-players 500 "${cure[@]}"
ip netns exec $guest farplane-bots 10.77.0.1 --count 500 --behaviour idle --ramp 5s --duration 1m \
    --json trusted.json >trusted.log &
wait_until 60 grep -qs '500/500 bots' trusted.log
kill -INT $!
wait $! && fail "an interrupted run exited with 0"
echo "With ${cure[*]}: $(jq .joined trusted.json) joined, where $(jq .joined limited.json) had"
expect_json trusted.json '.joined == 500 and .dropped == 0'

serve --max-players 32 "${cure[@]}"
kernel_bytes >before.json
bots --count 32 --duration 15s --json clean.json
kernel_bytes >after.json
jq -s '{down: (.[2].down_bytes / (.[1].rx - .[0].rx)), up: (.[2].up_bytes / (.[1].tx - .[0].tx))}' \
    before.json after.json clean.json >shares.json
echo "Reported traffic over the kernel's: $(jq -c . shares.json)"
expect_json shares.json 'all(. > 0.95 and . < 1.05)'

bots --count 32 --duration 30s --latency 200ms --loss 5% --json bad.json
jq -s '{latency: (.[1].input_ack_ms.p50 - .[0].input_ack_ms.p50), down: .[1].loss_down, up: .[1].loss_up}' \
    clean.json bad.json >link.json
echo "A link of 200 ms and 5% measures: $(jq -c . link.json)"
expect_json link.json '.latency > 180 and .latency < 220 and ([.down, .up] | all(. > 0.045 and . < 0.055))'

serve --max-players 20 "${cure[@]}"
bots --find-capacity --duration 5s --threshold 'dropped==0' --json capacity.json
grep -A 1 Capacity bots.log
expect_json capacity.json '.capacity | .players == 20 and .limit == "configured" and .down_mbit > 0'
