#!/usr/bin/env bash
# Follows docs/modding.md: its files make a mod that a server hosts, and that a player without it gets on joining.
source "$(dirname "$0")/harness.sh"
manual=$source_root/docs/modding.md

# A line that starts with a path in backquotes names the code block after it.
mkdir -p hornet/{weapons,meshes,ships,arenas}
awk -F'`' '/^`hornet\// { file = $2 } /^```/ { if (inside) file = ""; inside = !inside; next }
    inside && file { print > file }' "$manual"
read -ra check < <(grep -m 1 '^farplane-server.*--check-config' "$manual")
read -ra host < <(grep -m 1 '^farplane-server.*--fill' "$manual")
"${check[@]}" >check.log 2>&1 || fail "the mod does not pass its check"

start_server "${host[@]:1}" --seed 1
mv hornet elsewhere
farplane connect "127.0.0.1:$port" --headless --autopilot --size 320x200 --duration 3s --json game.json >game.log 2>&1 ||
    fail "the game exited with $?"
expect_json game.json '.joined and .arena == "hive" and (.scoreboard | length) == 8'

mv elsewhere hornet
sed -i s/damage/damge/ hornet/weapons/railgun.toml
expect_error 2 damge "${check[@]}"
grep -qF "$(grep -m 1 damge "$manual")" error.txt || fail "the manual shows another error than: $(cat error.txt)"
