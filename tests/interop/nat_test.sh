#!/usr/bin/env bash
# Hole punching through real NATs. This namespace is the internet, and has the directory. Each home is two more:
#
#   machine 192.168.N.2 -- 192.168.N.1 router 198.18.N.2 -- 198.18.N.1 internet
# shellcheck source=isolated.sh
source "$(dirname "$0")/isolated.sh"

forward_packets='echo 1 >/proc/sys/net/ipv4/ip_forward; echo 1 >/proc/sys/net/ipv6/conf/all/forwarding'
no_address_probing='echo 0 >/proc/sys/net/ipv6/conf/default/accept_dad'
sh -c "$forward_packets; $no_address_probing"
ip address add 203.0.113.1/32 dev lo
ip address add 2001:db8::1/128 dev lo
routers=() machines=()

# at N COMMAND...: on the machine of home N, as a user of its own. It replaces the shell, so run it in a subshell.
at() {
    XDG_CONFIG_HOME=$scratch/$1/config XDG_DATA_HOME=$scratch/$1/data \
        exec nsenter --target "${machines[$1]}" --net "${@:2}"
}
at_router() { nsenter --target "${routers[$1]}" --net "${@:2}"; }

# make_home N [MASQUERADE_FLAG]. The router does not filter what is sent to itself, so its conntrack remembers each
# datagram that comes uninvited, and gives another port to what is later sent back there.
make_home() {
    local n=$1
    make_other_host && routers[n]=$other
    make_other_host && machines[n]=$other
    at_router "$n" sh -c "$forward_packets; $no_address_probing"
    (at "$n" sh -c "$no_address_probing")
    ip -batch - <<END
link add name home$n type veth peer name wan netns ${routers[n]}
address add 198.18.$n.1/24 dev home$n
address add 2001:db8:$n:1::1/64 dev home$n
link set dev home$n up
route add 2001:db8:$n:2::/64 via 2001:db8:$n:1::2
END
    at_router "$n" ip -batch - <<END
link add name lan type veth peer name eth0 netns ${machines[n]}
address add 198.18.$n.2/24 dev wan
address add 2001:db8:$n:1::2/64 dev wan
address add 192.168.$n.1/24 dev lan
address add 2001:db8:$n:2::1/64 dev lan
link set dev wan up
link set dev lan up
route add default via 198.18.$n.1
route add ::/0 via 2001:db8:$n:1::1
END
    (at "$n" ip -batch -) <<END
address add 192.168.$n.2/24 dev eth0
address add 2001:db8:$n:2::2/64 dev eth0
link set dev eth0 up
route add default via 192.168.$n.1
route add ::/0 via 2001:db8:$n:2::1
END
    at_router "$n" nft -f - <<END
table inet home {
    chain inward { type nat hook prerouting priority dstnat; }
    chain outward { type nat hook postrouting priority srcnat; meta nfproto ipv4 oifname wan masquerade ${2:-}; }
    chain firewall { type filter hook forward priority filter; ct status dnat accept; iifname wan ct state new drop; }
}
END
}

# host_game N VERDICT: the real game hosts at home N. Sets $link and $host_pid.
host_game() {
    at "$1" farplane host --headless --internet --directory "$directory" --duration 5m >"host$1.log" 2>&1 &
    host_pid=$!
    wait_until 30 grep -qs "^reach: $2" "host$1.log"
    link=$(sed -n 's/^invitation: //p' "host$1.log" | tail -n 1)
}

# serve N VERDICT ARGS...: likewise for a dedicated server.
serve() {
    at "$1" farplane-server "${@:3}" >"server$1.log" 2>&1 </dev/null &
    host_pid=$!
    wait_until 30 grep -qs "reachability verdict=$2" "server$1.log"
    link=$(grep -oE 'farplane://[^"]+' "server$1.log" | tail -n 1)
}
stop() { kill "$1" && { wait "$1" || true; }; }

joins() {
    (at "$1" farplane connect "$link" --headless --duration 1s --json joined.json) >friend.log 2>&1 ||
        fail "home $1 could not join $link"
    expect_json joined.json '.server != ""'
}

cannot_join() {
    expect_error 1 'the routers between you let nothing through' \
        nsenter --target "${machines[$1]}" --net farplane connect "$link" --headless
}

start_clock() { began=$(date +%s%3N); }
elapsed() { echo "$(($(date +%s%3N) - began)) ms"; }

make_home 1
make_home 2
make_home 3 fully-random
directory=http://203.0.113.1:32100
farplane-directory >directory.log 2>&1 &
directory_pid=$!
wait_until 20 grep -qs listening directory.log

host_game 1 punching
joins 2
curl -sf "$directory/servers.json" >servers.json
expect_json servers.json '.servers == []'
echo "A friend joined an unlisted game through two NATs."

start_clock
cannot_join 3
friend_told=$(elapsed)
wait_until 20 grep -q 'between here and 198.18.3.2 .*forward UDP port 32000 to 192.168.1.2' host1.log
echo "Behind a NAT that defeats punching, a friend was told in $friend_told, and the host in $(elapsed)."
grep -q 'between here and 198.18.2.2' host1.log && fail "the friend who got in was reported too"
stop "$host_pid"

start_clock
host_game 3 blocked
host_told=$(elapsed)
start_clock
cannot_join 2
echo "Behind such a NAT, a host was told in $host_told, and the friend in $(elapsed)."
stop "$host_pid"

serve 3 punching --directory 'http://[2001:db8::1]:32100'
joins 2
grep -q 'join .*address=\[2001:db8:2:2::2\]' server3.log || fail "the friend did not come by IPv6"
echo "A friend got through two IPv6 firewalls."
stop "$host_pid"

at_router 2 nft add rule inet home inward iifname wan udp dport 32000 dnat ip to 192.168.2.2
serve 2 open --directory "$directory"
stop "$directory_pid"
joins 3
echo "A forwarded port was found to be open, and was joined with the directory down."
