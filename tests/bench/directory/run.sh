#!/usr/bin/env bash
# run.sh PROGRAM [SERVERS] [ROWS]: the real directory's CPU time and memory, a row for each 30 s, while servers announce
# and about two browsers a second each fetch the head of the list and then the whole. Fails above a fifth of a core.
announcer=$(realpath "$1")
source "$(dirname "$0")/../../e2e/harness.sh"
servers=${2:-10000}
rows=${3:-6}

start_directory
"$announcer" "$directory_port" "$servers" >announcer.log 2>&1 &
announcer_pid=$!
while sleep 0.4; do
    curl -sf -H 'Accept-Encoding: gzip' -o /dev/null "$directory/servers.json?limit=200" -o /dev/null "$directory/servers.json"
done &
browsers_pid=$!

metric() { awk -v name="$1" '$1 == name { print $2 }' metrics.txt; }

printf '%8s %8s %16s %12s %8s\n' seconds listed announcements/s '% of a core' MB
last=(0 0)
for row in $(seq "$rows"); do
    sleep 30
    kill -0 "$announcer_pid" "$browsers_pid" || fail "the load stopped"
    curl -sf "$directory/metrics" >metrics.txt
    totals=("$(metric farplane_directory_announcements_total)" "$(metric process_cpu_seconds_total)")
    echo $((30 * row)) "$(metric 'farplane_directory_servers{listed="true"}')" "${last[@]}" "${totals[@]}" \
        "$(metric process_resident_memory_bytes)" | awk -v servers="$servers" '{
            share = ($6 - $4) / 30
            printf "%8d %8d %16.0f %12.1f %8.1f\n", $1, $2, ($5 - $3) / 30, 100 * share, $7 / 1e6
            exit share > 0.2 || $2 < servers }' || fail "it used too much, or lost servers"
    last=("${totals[@]}")
done
