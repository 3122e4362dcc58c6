#!/usr/bin/env bash
# The dedicated server as a process: bad starts, the console, signals, reloads, and what survives it.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
local_only=(--bind 127.0.0.1 --port 0)
logged() { wait_until 20 grep -qE -- "$1" server.log; }
milliseconds() { date +%s%3N; }

printf '\xEF\xBB\xBFname = "First"\r\nrcon_password = "hunter2"\r\nhttp_port = 0\r\nfill = 4\r\n' >server.toml
FARPLANE_FILL=5 farplane-server --config server.toml --check-config --friendly-fire >shown.txt
{ grep -q '^fill = 5' shown.txt && grep -q '^friendly_fire = true' shown.txt; } || fail "$(cat shown.txt)"
! grep hunter2 shown.txt || fail "a secret was shown"
[[ ! -e $XDG_DATA_HOME ]] || fail "--check-config wrote something"
expect_error 2 'absent.toml: cannot read' farplane-server --config absent.toml
expect_error 2 '--arena: there is no "nowhere"' farplane-server "${local_only[@]}" --arena nowhere
farplane-server "${local_only[@]}" --duration 100ms <&- >&- || fail "it needs a stdin and a stdout"

# The check refuses just what the start refuses, and changes nothing.
refused_by_both() {
    expect_error "$1" "$2" farplane-server --port 0 "${@:3}" --check-config
    expect_error "$1" "$2" farplane-server --port 0 "${@:3}"
}
mkdir junk
echo evidence >junk/old.fpr
echo nonsense >junk/server.key
chmod 644 junk/server.key
refused_by_both 2 'old.fpr: cannot record: it exists already' --record junk/old.fpr
refused_by_both 2 'cannot record: Not a directory' --record junk/old.fpr/rounds/
refused_by_both 2 'server.key: not a key file' --data-dir junk
refused_by_both 2 'RCON uses TCP port 9464 too' --rcon-password x --rcon-port 9464 --http-port 9464
refused_by_both 1 'bind: 192.0.2.1 is not an address of this machine' --bind 192.0.2.1
AGONES_SDK_HTTP_PORT=x refused_by_both 2 'AGONES_SDK_HTTP_PORT: must be'
farplane-server --record junk/new/ --data-dir junk/data --check-config >/dev/null
[[ $(echo junk/*) == "junk/old.fpr junk/server.key" ]] || fail "--check-config made $(echo junk/*)"
MAINPID=1 farplane-server --record junk/old.fpr --check-config >/dev/null || fail "its own recording stops a reload"

# Two servers that start at once on one folder get one key, and keep each other's bans.
for n in 1 2; do
    seq -f "ban 10.0.$n.%g" 20 | farplane-server "${local_only[@]}" --data-dir shared >"twin$n.log" 2>&1 &
    twins[n]=$!
done
for n in 1 2; do wait_until 60 grep -q "^10.0.$n.20 is banned" "twin$n.log"; done
kill "${twins[@]}"
wait "${twins[@]}"
(($(grep -c '^address' shared/bans.toml) == 40)) || fail "two servers lost bans"
(($(grep -Eho ' key=[0-9a-f]+' twin?.log | sort -u | wc -l) == 1)) || fail "two servers made two keys"

mkfifo console
farplane-server "${local_only[@]}" --config server.toml --log-format json <>console >server.log 2>replies.log &
server_pid=$!
logged listening
address_of() { jq -r --arg event "$1" 'select(.event == $event).address' server.log; }
game=$(address_of listening) http=$(address_of http) rcon=$(address_of rcon)
expect_error 1 "UDP port on $game: the port is already in use" farplane-server --bind 127.0.0.1 --port "${game#*:}"
expect_error 1 "HTTP port on $http: the port is already in use" farplane-server "${local_only[@]}" --http-port "${http#*:}"
expect_error 1 "RCON port on $rcon: the port is already in use" \
    farplane-server "${local_only[@]}" --rcon-password x --rcon-port "${rcon#*:}"

is_named() { curl -s "$http/status" | jq -e --arg name "$1" '.name == $name' >/dev/null; }
echo 'name = 5' >server.toml
kill -HUP "$server_pid"
logged 'reload_failed.*server.toml:1'
is_named First || fail "a bad file changed the settings"
echo 'set max_players 7' >console
wait_until 20 grep -q '^max_players = 7' replies.log
printf 'name = "Second"\nhttp_port = 0\nfill = 4\ntime_limit = "3s"\nresults_time = "1s"\n' >server.toml
kill -HUP "$server_pid"
wait_until 20 is_named Second
logged 'set_kept.*max_players'
curl -s "$http/status" >status.json
expect_json status.json '.max_players == 7'

# A drain lets the round finish, and its results are kept.
printf 'hold\r\nrestart\n' >console
farplane-bots "$game" --count 2 --duration 60s --quiet 2>bots.log &
logged '"join".*bot-2'
logged '"join".*bot-1'
printf 'start\ndrain\n' >console
wait "$server_pid" || fail "the drain did not end well"
grep -q '^draining' replies.log || fail "the console did not answer"
jq -se 'map(.event) | index("round_end") < index("stopping")' server.log >/dev/null || fail "the round was cut short"
expect_json "$(jq -r 'select(.event == "results").file' server.log)" '.ending == "time" and (.players | length) == 4'

# A stall is logged, and SIGTERM is quick even while an HTTP client dawdles.
start_server --http-port 0
farplane-bots "127.0.0.1:$port" --count 1 --duration 60s --quiet 2>bots.log &
logged ' join '
kill -STOP "$server_pid"
sleep 1
kill -CONT "$server_pid"
logged 'warning overloaded'
exec 3<>"/dev/tcp/127.0.0.1/$(grep ' http ' server.log | grep -oE '[0-9]+$')"
while printf G >&3; do sleep 0.2; done 2>/dev/null &
sleep 0.3
before=$(milliseconds)
kill -TERM "$server_pid"
wait "$server_pid" || fail "SIGTERM did not end it well"
(($(milliseconds) - before < 2000)) || fail "stopping took $(($(milliseconds) - before)) ms"
logged 'leave .*the server has stopped'

# Killed while it writes ban after ban, it leaves a list that is whole.
for attempt in 1 2 3; do
    seq -f "ban 10.$attempt.0.%g" 250 | farplane-server "${local_only[@]}" >server.log 2>replies.log &
    logged "ban 10.$attempt.0.5"
    kill -KILL $!
    wait $! 2>/dev/null || true
    farplane-server --check-config >/dev/null || fail "the ban list was damaged"
done
echo bans | farplane-server "${local_only[@]}" --duration 500ms >server.log 2>replies.log
(($(grep -cE '10\.[123]\.0\.[1-4] ' replies.log) == 12)) || fail "bans were lost"
