#!/usr/bin/env bash
# Each thing that a user waits for, on a usual input and on one at least ten times as large. Milliseconds on the wall.
inside=$(realpath "$1")
source "$(dirname "$0")/../../e2e/harness.sh"
ulimit -n "$(ulimit -Hn)"

# The median of five runs.
milliseconds() {
    for _ in 1 2 3 4 5; do
        local began=${EPOCHREALTIME/./}
        "$@" >command.log 2>&1 || fail "$*"
        echo $(((${EPOCHREALTIME/./} - began) / 1000))
    done | sort -n | sed -n 3p
}

row() { printf '%-56s %7s %7s\n' "$@"; }
first_frame() { milliseconds farplane "$@" --headless --size 1920x1080 --duration 1ms; }

# A grid of quads, as two triangles each.
write_mesh() {
    awk -v n="$1" 'BEGIN {
        for (i = 0; i <= n; ++i) for (j = 0; j <= n; ++j) print "v", i, j, sin(i / 9) * cos(j / 7) * 9
        for (i = 0; i < n; ++i) for (j = 1; j <= n; ++j) { a = i * (n + 1) + j; print "f", a, a + 1, a + n + 2; print "f", a, a + n + 2, a + n + 1 }
    }' >"$2"
}

# joining SHIPS: with nothing cached, and leaves the report of a run in SHIPS.json.
joining() {
    start_server --max-players $(($1 + 8)) --fill "$1"
    farplane-bots "127.0.0.1:$port" --count 1 --duration 3s --quiet --json "$1.json"
    kill "$server_pid"
    jq '.join_ms.max | round' "$1.json"
}

# reporting GENERATORS: their reports, merged into a summary, JSON and a page.
reporting() {
    for i in $(seq "$1"); do jq --argjson run "$i" '.runs = [$run]' 16.json >"part-$i.json"; done
    milliseconds farplane-bots merge part-*.json --json merged.json --html merged.html
}

"$inside" "$scratch" >inside.txt
write_mesh 160 small.obj
write_mesh 500 large.obj
row "" usual large
row "Start to the menu" "$(first_frame)" -
row "Start to flying: 12 ships, 1,024" "$(first_frame solo)" "$(first_frame solo --fill 1024)"
row "Joining, nothing cached: 16 ships, 1,000" "$(joining 16)" "$(joining 1000)"
row "A mesh to its picture: 51,200 triangles, 500,000" \
    "$(milliseconds farplane view small.obj --screenshot mesh.png)" "$(milliseconds farplane view large.obj --screenshot mesh.png)"
row "Start to a replay's fourth minute: 16 ships, 160" \
    "$(first_frame replay small.fpr --at 4m)" "$(first_frame replay large.fpr --at 4m)"
row "Merging reports: 2 generators, 20" "$(reporting 2)" "$(reporting 20)"
cat inside.txt
