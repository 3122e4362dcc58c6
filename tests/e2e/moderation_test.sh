#!/usr/bin/env bash
# Three servers with one long list of bans: a ban reaches them all, and none that was confirmed is ever lost.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

# serve N: reads commands from consoleN. Its output goes through pipes, which a limit on the size of files spares.
serve() {
    [[ -p console$1 ]] || mkfifo "console$1"
    : >"server$1.log"
    farplane-server --bind 127.0.0.1 --port 0 --data-dir data --config server.toml <>"console$1" \
        > >(cat >>"server$1.log") 2> >(cat >>"replies$1.log") &
    pids[$1]=$!
    wait_until 60 grep -q listening "server$1.log"
}
address_of() { grep -m 1 listening "server$1.log" | grep -oE '127\.0\.0\.1:[0-9]+'; }
replied() { wait_until 60 grep -qE -- "$2" "replies$1.log"; }

# A ban is confirmed by a reply that no warning follows.
confirmed() {
    awk '/ is banned/ { if (ban) print ban; ban = $1 } /^warning/ { ban = "" } END { if (ban) print ban }' "$@"
}

mkdir data
touch server.toml
for n in {0..19}; do seq -f "[[ban]]"$'\n'"address = \"172.16.$n.%g\"" 250; done >data/bans.toml
pids=()
for n in 1 2 3; do serve $n; done

# Someone who has left one server is banned there, and is sent off the one that they went to.
farplane-bots "$(address_of 1)" --count 1 --seed 1 --duration 1s --quiet 2>bots.log
farplane-bots "$(address_of 2)" --count 1 --seed 1 --duration 60s --quiet 2>>bots.log &
wait_until 20 grep -q ' join ' server2.log
printf 'mute bot-1 until 2100-01-01\nban bot-1 1h cheating\n' >console1
wait_until 20 grep -q 'leave .*banned for .*cheating' server2.log
echo mutes >console3
replied 3 'bot-1 muted for .*by console'

echo 'name = 5' >server.toml
echo reload >console3
replied 3 '^error: .*server.toml:1.*the old settings and content stay'
: >server.toml
: >replies1.log

# They all write at once, and are killed in the middle of it. The third can write no more than the list already takes.
for attempt in 1 2; do
    prlimit --pid "${pids[3]}" --fsize="$(stat -c %s data/bans.toml):"
    for n in 1 2 3; do seq -f "ban 10.$attempt.$n.%g" 200 >"console$n"; done
    for n in 1 2 3; do replied $n "^10\.$attempt\.$n\.4 is banned"; done
    kill -KILL "${pids[@]}"
    wait "${pids[@]}" 2>/dev/null || true
    for n in 1 2 3; do serve $n; done
done
grep -q '^warning: the change to the bans is not saved' replies3.log || fail "a failed write was not reported"
for address in $(confirmed replies?.log); do
    grep -qF "\"$address\"" data/bans.toml || fail "the ban on $address was confirmed, and then lost"
done
(($(grep -c '"172\.16\.' data/bans.toml) == 5000)) || fail "older bans were lost"

# What could not be saved is saved once there is room.
prlimit --pid "${pids[3]}" --fsize=1:
echo 'ban 10.9.9.9' >console3
wait_until 20 grep -q bans_not_saved server3.log
prlimit --pid "${pids[3]}" --fsize=unlimited:
wait_until 20 grep -qF '"10.9.9.9"' data/bans.toml
