# shellcheck shell=bash
# Sourced by each script that drives the real programs: a scratch home, the programs on PATH, and clean-up.
set -euo pipefail
source_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
PATH=${FARPLANE_BIN:-$source_root/build/release/bin}:$PATH
scratch=$(mktemp -d)
export XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data XDG_CACHE_HOME=$scratch/cache
unset DISPLAY FARPLANE_BIN
cd "$scratch"

clean_up() {
    jobs -p | xargs -r kill -KILL || true
    wait || true
    rm -rf "$scratch"
} 2>/dev/null
trap clean_up EXIT

fail() {
    echo "FAILED: $*" >&2
    tail -n 20 "$scratch"/*.log >&2 2>/dev/null || true
    exit 1
}

# wait_until SECONDS COMMAND...
wait_until() {
    local deadline=$((SECONDS + $1))
    until "${@:2}"; do
        ((SECONDS < deadline)) || fail "waited $1 s for: ${*:2}"
        sleep 0.1
    done
}

# expect_json FILE JQ_CONDITION
expect_json() { jq -e "$2" "$1" >/dev/null || fail "$2 does not hold in $1: $(head -c 3000 "$1")"; }

# expect_error CODE PATTERN COMMAND...: the command exits with CODE and one line on stderr that matches.
expect_error() {
    local code=0
    timeout 30 "${@:3}" >/dev/null 2>error.txt </dev/null || code=$?
    ((code == $1)) || fail "${*:3} exited with $code, not $1: $(cat error.txt)"
    { [[ $(wc -l <error.txt) == 1 ]] && grep -qE -- "$2" error.txt; } || fail "${*:3} said: $(cat error.txt)"
}

# start_server ARGS...: on a free loopback port. Sets $port and $server_pid, and logs to server.log.
start_server() {
    : >server.log
    farplane-server --bind 127.0.0.1 --port 0 "$@" >>server.log 2>&1 </dev/null &
    # shellcheck disable=SC2034
    server_pid=$!
    wait_until 90 grep -q 'listening.*127\.0\.0\.1:[0-9]' server.log
    # shellcheck disable=SC2034
    port=$(grep -m 1 listening server.log | grep -oE '127\.0\.0\.1:[0-9]+' | head -n 1 | cut -d: -f2)
}

# start_directory ARGS...: on a free loopback port. Sets $directory to its URL, $directory_port and $directory_pid, and
# logs to directory.log.
# shellcheck disable=SC2034
start_directory() {
    : >directory.log
    farplane-directory --bind 127.0.0.1 --port 0 "$@" >>directory.log 2>&1 </dev/null &
    directory_pid=$!
    wait_until 20 grep -q listening directory.log
    directory_port=$(grep -m 1 -oP 'address=127\.0\.0\.1:\K[0-9]+' directory.log)
    directory=http://127.0.0.1:$directory_port
}

# start_display WxH: a private X server. Exports DISPLAY.
start_display() {
    Xvfb -displayfd 3 -screen 0 "$1x24" -nolisten tcp 3>display.txt >xvfb.log 2>&1 &
    wait_until 20 test -s display.txt
    DISPLAY=:$(cat display.txt)
    export DISPLAY
}
