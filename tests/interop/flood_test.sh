#!/usr/bin/env bash
# Players stay in and a new one joins under a flood from many addresses, which takes no memory.
# A capture of a session shows no name, chat or password.
# shellcheck source=isolated.sh
source "$(dirname "$0")/isolated.sh"
export FARPLANE_PASSWORD=plain-password
port=32000
ip -6 route add local 2001:db8::/32 dev lo
farplane-server --name plain-server-name --motd plain-chat --max-players 1024 --http-port 9464 >server.log </dev/null &
server_pid=$!
wait_until 20 grep -qs listening server.log
resident_kb() { awk '/^RssAnon/ { print $2 }' "/proc/$server_pid/status"; }

tcpdump -i lo -Z root --immediate-mode -U -w - udp >session.pcap 2>tcpdump.log &
capture=$!
wait_until 20 grep -qs listening tcpdump.log
farplane connect "127.0.0.1:$port" --name plain-player --password "$FARPLANE_PASSWORD" --headless --autopilot \
    --size 320x200 --duration 2s >client.log
grep -q 'join .*name=plain-player' server.log || fail "the client did not join"
# Last, so that finding it shows that the search works and the capture is whole.
echo -n visible-marker >"/dev/udp/127.0.0.1/$port"
wait_until 10 grep -qa visible-marker session.pcap
kill "$capture"
! grep -ao 'plain-[a-z-]*' session.pcap || fail "the capture shows that"
echo "A capture of $(wc -c <session.pcap) bytes shows no name, chat or password."

joined() { (($(grep -c ' join ' server.log) >= $1)); }
farplane-bots "127.0.0.1:$port" --count 16 --duration 14s --quiet --json staying.json &
staying=$!
wait_until 20 joined 17
sleep 1
before=$(resident_kb)
python3 "$interop/flood.py" "$port" 20000 9 >rate.txt &
flood=$!
sleep 2
farplane-bots "[::1]:$port" --count 1 --duration 5s --quiet --json new.json
wait "$flood"
growth=$(($(resident_kb) - before))
wait "$staying"

(($(cat rate.txt) >= 19000)) || fail "the flood reached only $(cat rate.txt) datagrams a second"
((growth < 512)) || fail "the server grew by $growth KB"
expect_json staying.json '.joined == 16 and .dropped == 0'
expect_json new.json '.joined == 1 and .dropped == 0'
curl -s 127.0.0.1:9464/metrics >metrics.txt
grep -qx 'farplane_lost_links_total 0' metrics.txt || fail "a player lost their link"
for cause in malformed oversized bad_cookie; do
    grep -qE "^farplane_drops_total.cause=\"$cause\". [1-9][0-9]{3}" metrics.txt || fail "$cause datagrams went uncounted"
done
echo "Under $(cat rate.txt) datagrams a second, a join took $(jq .join_ms.max new.json) ms and players lost" \
    "$(jq '.loss_up * 100' staying.json)% of their input. The server grew by $growth KB."
