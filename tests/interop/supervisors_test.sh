#!/usr/bin/env bash
# The life cycle that Agones and systemd see, and the unit file.
# shellcheck source=isolated.sh
source "$(dirname "$0")/isolated.sh"

python3 "$interop/supervisors.py" systemd "$scratch/notify" >systemd.log &
wait_until 20 test -S notify
NOTIFY_SOCKET=$scratch/notify AGONES_SDK_HTTP_PORT=9358 start_server --agones-linger 1s

# The sidecar starts late.
wait_until 10 grep -q agones_unreachable server.log
python3 "$interop/supervisors.py" agones 9358 >agones.log &
told() { [[ $(grep -v health agones.log | xargs) == "$1" ]]; }
wait_until 20 told "ready"
farplane-bots "127.0.0.1:$port" --count 1 --duration 3s --quiet
wait_until 20 told "ready allocate ready"
kill "$server_pid"
wait "$server_pid"
wait_until 5 told "ready allocate ready shutdown"
(($(grep -c health agones.log) >= 4)) || fail "too few health reports"

for notice in READY=1 WATCHDOG=1 'STATUS=1 of 16 players' STOPPING=1; do
    grep -q "^$notice" systemd.log || fail "systemd was not told $notice"
done

for unit in farplane.service farplane@.service farplane-directory.service; do
    sed "s|=farplane-|=$(dirname "$(command -v farplane-server)")/farplane-|" "$source_root/server/deploy/$unit" >"$unit"
    unit=${unit/@/@one}
    systemd-analyze verify --recursive-errors=no "./$unit"
    systemd-analyze security --offline=true --threshold=20 "./$unit" | tail -n 1
done
echo "Agones was told: $(grep -v health agones.log | xargs). The units are valid."
