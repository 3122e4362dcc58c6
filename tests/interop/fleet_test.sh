#!/usr/bin/env bash
# A server of an Agones fleet is listed at the address that its sidecar gives, but only if it has the directory's token.
# shellcheck source=isolated.sh
source "$(dirname "$0")/isolated.sh"

echo 'a token that is long enough' >token
start_directory --fleet-token-file token
python3 "$interop/supervisors.py" agones 9358 >agones.log &
export AGONES_SDK_HTTP_PORT=9358 FARPLANE_DIRECTORY=$directory
lists() { [[ $(curl -sf "$directory/servers.json" | jq -r '.servers[].address') == "$1" ]]; }

start_server --fleet-token-file token
wait_until 20 lists 127.0.0.7:7002
kill "$server_pid"
wait "$server_pid"
wait_until 10 lists ''

FARPLANE_FLEET_TOKEN='a token that is not the right one' start_server
wait_until 20 grep -q 'not_registered.*fleet token' server.log
lists '' || fail "a server with the wrong token was listed"
echo "A fleet's server was listed at its node's address and withdrawn. One with the wrong token was refused."
