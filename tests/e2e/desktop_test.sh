#!/usr/bin/env bash
# What the window owes a desktop, under Xvfb: keys and text on a Russian and a French layout, raw mouse motion, a free
# pointer in the menu, a harmless click to refocus, rest while hidden, and a remembered size.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
settings=$XDG_CONFIG_HOME/farplane/settings.toml
keys() { xdotool key --delay 20 "$@"; }

open_game() {
    SDL_AUDIODRIVER=dummy farplane "$@" >game.log 2>&1 &
    game=$!
    window=$(timeout 30 xdotool search --sync --onlyvisible --name Farplane) || fail "no window opened"
    xdotool windowfocus --sync "$window"
}

quit_game() {
    keys Escape End Return
    wait "$game" || fail "the game exited with $?"
}

# Waits until the game has handled everything so far, by having it save a screenshot.
shots=0
has_screenshot() { (($(find "$XDG_DATA_HOME" -name '*.png' | wc -l) == shots)); }
catch_up() {
    ((++shots))
    keys F12
    wait_until 30 has_screenshot
}

pointer_is_free() {
    xdotool mousemove 1020 2
    [[ $(xdotool getmouselocation) == 'x:1020 y:2 '* ]]
}
pointer_is_held() { ! pointer_is_free; }
has_size() { [[ $(xdotool getwindowgeometry "$window") == *"Geometry: $1" ]]; }

mkdir -p "$XDG_DATA_HOME" "${settings%/*}"
printf 'version = 2\nname = "Ada"\n[display]\nframe_cap = 30\n[controls]\naim = "direct"\n' >"$settings"
start_display 1024x600
xlogo -geometry 50x50+0+0 2>/dev/null &
other=$(timeout 30 xdotool search --sync --onlyvisible --name xlogo) || fail "no second window"
setxkbmap -layout ru
start_server --mode deathmatch --arena expanse --seed 1 --fill 0

open_game --size 400x240 --json game.json connect "127.0.0.1:$port"
wait_until 60 pointer_is_held

# Key codes 42, 43, 56, 40, 28 and 57 are where a US keyboard has G, H, B, D, T and N.
keys Return 42 43 56 40 28 57 Return
wait_until 20 grep -q 'привет' server.log

# Direct aim turns 0.05 degrees for each count, so this is 10 degrees. As a stick, it would go on turning.
xdotool mousemove_relative 200 0 sleep 1

xdotool windowfocus --sync "$other"
wait_until 20 pointer_is_free
xdotool mousemove --window "$window" 100 100 windowfocus "$window" mousedown 1 sleep 0.2 mouseup 1
catch_up

keys Escape
wait_until 20 pointer_is_free
xdotool windowfocus --sync "$other" sleep 0.2 windowfocus --sync "$window"
catch_up
pointer_is_free || fail "the menu holds the pointer once the focus has come back"
keys Escape

# Code 34 is a dead key on a French keyboard: a circumflex for the E that follows. Keys are composed only from the
# frame after the chat opens, so a slow machine may need another try.
setxkbmap -layout fr
says_fete() {
    keys Return sleep 0.5 key 41 34 26 28 26 Return sleep 0.5
    grep -q 'fête' server.log
}
wait_until 30 says_fete

xdotool windowsize --sync "$window" 480 300
wait_until 20 grep -q '^size = \[480, 300\]' "$settings"
keys F11
wait_until 20 has_size 1024x600
keys F11
wait_until 20 has_size 480x300
quit_game
expect_json game.json '.shots == 0 and .turned > 0 and .turned < 40'

# Code 39 is where S is, and types ы. The settings file names it by its place.
setxkbmap -layout ru
open_game --json game.json connect "127.0.0.1:$port"
has_size 480x300 || fail "the window's size is not remembered: $(xdotool getwindowgeometry "$window")"
wait_until 60 pointer_is_held
keys Escape Up Up Up Return Return Return # Settings, Controls, Bindings
keys Return 39                            # Nose up
wait_until 20 grep -q '^pitch_up = \["S"' "$settings"
keys Escape Escape Escape Escape
catch_up

quit_game

# The server waits until the window is hidden. The game then joins and plays without drawing a frame.
kill -STOP "$server_pid"
open_game --duration 2s --json game.json connect "127.0.0.1:$port"
xdotool windowunmap --sync "$window"
kill -CONT "$server_pid"
wait "$game" || fail "the hidden game exited with $?"
expect_json game.json '.frames == 0 and .snapshots > 10 and .reconnects == 0'
