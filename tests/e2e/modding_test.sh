#!/usr/bin/env bash
# Follows docs/modding.md: its files make a mod that a server hosts, and that a player without it gets on joining. Then
# the mod is changed under a game and some bots, which go on playing.
source "$(dirname "$0")/harness.sh"
manual=$source_root/docs/modding.md

# A line that starts with a path in backquotes names the code block after it.
mkdir -p hornet/{weapons,meshes,ships,arenas}
awk -F'`' '/^`hornet\// { file = $2 } /^```/ { if (inside) file = ""; inside = !inside; next }
    inside && file { print > file }' "$manual"
read -ra check < <(grep -m 1 '^farplane-server.*--check-config' "$manual")
read -ra host < <(grep -m 1 '^farplane-server.*--fill' "$manual")
"${check[@]}" >check.log 2>warnings.log || fail "the mod does not pass its check"
[[ ! -s warnings.log ]] || fail "the mod draws a warning"
grep -qF "$(grep -m 1 '^# hornet/' "$manual")" check.log || fail "the check lists the mod otherwise than the manual"
farplane --mod hornet --headless --size 320x200 --screenshot menu.png >menu.log 2>&1 || fail "the menus refuse the mod"

mkfifo commands
exec 3<>commands
farplane-server --bind 127.0.0.1 --port 0 "${host[@]:1}" --seed 1 >server.log 2>replies.log <commands &
wait_until 20 grep -q 'listening.*127\.0\.0\.1:[0-9]' server.log
address=$(grep -m 1 listening server.log | grep -oE '127\.0\.0\.1:[0-9]+' | head -n 1)
mv hornet elsewhere
farplane connect "$address" --headless --autopilot --size 320x200 --duration 3s --json game.json >game.log 2>&1 ||
    fail "the game exited with $?"
mv elsewhere hornet
expect_json game.json '.joined and .arena == "hive" and (.scoreboard | length) == 8'

farplane connect "$address" --name Ann --headless --autopilot --size 320x200 --duration 10s --json game.json >game.log 2>&1 &
game=$!
farplane-bots "$address" --count 3 --duration 10s --json bots.json >bots.log 2>&1 &
bots=$!
has_joins() { (($(grep -c ' join' server.log) >= 5)); }
wait_until 20 has_joins

printf 'based_on = "hive"\nradius = 1\n' >hornet/arenas/nest.toml
echo reload >&3
wait_until 20 grep -q '^error: hornet/arenas/nest.toml:2: "radius"' replies.log
printf 'based_on = "hive"\n' >hornet/arenas/nest.toml
printf 'reload\nset arena nest\nnext\nrules instagib\n' >&3
wait_until 20 grep -q 'now: deathmatch in nest with instagib rules' replies.log
wait "$game" || fail "the game exited with $?"
wait "$bots" || fail "the bots exited with $?"
expect_json game.json '.arena == "nest"'
(($(find "$XDG_CACHE_HOME" -name '*.pack' | wc -l) >= 2)) || fail "the game did not fetch the new pack"
! grep -q ' resume ' server.log || fail "someone had to reconnect"

sed -i s/damage/damge/ hornet/weapons/railgun.toml
expect_error 2 damge "${check[@]}"
grep -qF "$(grep -m 1 damge "$manual")" error.txt || fail "the manual shows another error than: $(cat error.txt)"
sed -i 's/^radius.*/radius = 1/' hornet/ships/hornet.toml
expect_error 2 'and 1 more' farplane-server --mods hornet
! "${check[@]}" 2>error.txt || fail "the check passed a broken mod"
[[ $(wc -l <error.txt) == 2 ]] || fail "the check did not give both errors: $(cat error.txt)"
