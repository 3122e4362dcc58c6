#!/usr/bin/env bash
# The real directory: its pages, a server that comes and goes, the block list, and bad starts.
source "$(dirname "$0")/harness.sh"

lists() { curl -sf --compressed "$directory/servers.json" >servers.json && jq -e ".total == $1" servers.json >/dev/null; }
status_of() { curl -s -o /dev/null -w '%{http_code}' "$@"; }

: >blocked.txt
start_directory --block-file blocked.txt
[[ $(curl -sf "$directory/healthz") == ok ]] || fail "it is not healthy"
lists 0 || fail "a new directory is not empty"
[[ $(status_of "$directory/servers.txt") == 200 ]] || fail "an empty list is not served"
[[ $(status_of "$directory/nothing") == 404 ]] || fail "an unknown page is served"
[[ $(status_of -X DELETE "$directory/") == 405 ]] || fail "DELETE is served"
cmp <(curl -sf "$directory/") <(curl -sf -r 0-,0-,0- "$directory/") || fail "ranges change what is sent"

start_server --directory "$directory" --name '<b>Friday & co'
wait_until 20 lists 1
expect_json servers.json ".servers[0] | .name == \"<b>Friday & co\" and .address == \"127.0.0.1:$port\""
[[ $(curl -sf "$directory/servers.txt") == "127.0.0.1:$port # <b>Friday & co" ]] || fail "servers.txt is wrong"
curl -sf "$directory/" >page.html
grep -qF "href=\"farplane://127.0.0.1:$port/" page.html || fail "the page has no join link"
! grep -qF '<b>Friday' page.html || fail "a name became markup"
kill "$server_pid"
wait_until 20 lists 0
wait "$server_pid"
curl -sf "$directory/metrics" >metrics.txt
grep -qx 'farplane_directory_withdrawals_total 1' metrics.txt || fail "the server did not withdraw"

start_server --directory "$directory"
wait_until 20 lists 1
echo nonsense >blocked.txt
kill -HUP "$directory_pid"
wait_until 20 grep -q 'reload_failed.*blocked.txt:1' directory.log
jq -r '.servers[0].key' servers.json >blocked.txt
kill -HUP "$directory_pid"
wait_until 20 lists 0

echo short >token.txt
expect_error 1 'in use' farplane-directory --bind 127.0.0.1 --port "$directory_port"
expect_error 2 '--port: .*0 to 65535' farplane-directory --bind 127.0.0.1 --port 70000
expect_error 2 'token.txt: .*at least 16' farplane-directory --bind 127.0.0.1 --fleet-token-file token.txt
expect_error 2 'missing.txt' farplane-directory --bind 127.0.0.1 --block-file missing.txt
kill "$directory_pid"
wait "$directory_pid" || fail "SIGTERM is not a clean stop"
