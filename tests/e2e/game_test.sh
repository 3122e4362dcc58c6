#!/usr/bin/env bash
# The game without a window: bad starts, solo, two copies, passwords and keys, and a video.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
briefly=(--headless --size 320x200 --duration 200ms)
size_of() { identify -format %wx%h "$1"; }

expect_error 1 'no display' farplane
expect_error 1 'cannot open the display' env DISPLAY=nonsense farplane solo
expect_error 2 '--size: "big"' farplane solo --size big
expect_error 2 '--duration' farplane solo --duration 10
expect_error 2 'did you mean "capture"' farplane solo --headless --mode capturr
expect_error 2 'port' farplane connect 127.0.0.1:99999 --headless
mkdir -p mod/ships && echo 'hull = ' >mod/ships/broken.toml
expect_error 2 'broken.toml:1' farplane solo --headless --mod mod

farplane solo --headless --autopilot --classic --duration 2s --latency 200ms --mode capture --fill 6 \
    --record solo.fpr --screenshot solo.png --json solo.json >scores.txt
expect_json solo.json '.mode == "capture" and (.scoreboard | length) == 6 and .flown > 0 and .round_trip_ms > 150'
[[ $(size_of solo.png) == 320x200 && $(grep -c '(AI)' scores.txt) == 5 ]] || fail "solo: $(cat scores.txt)"

farplane replay solo.fpr --at 1s --duration 500ms --size 320x200 --video '-a:clip.mp4' >/dev/null
frames=$(ffprobe -v error -select_streams v -count_frames -show_entries stream=nb_read_frames -of csv=p=0 'file:-a:clip.mp4')
((frames == 31)) || fail "half a second of video has $frames frames"
expect_error 1 'cannot run ffmpeg' env PATH=/nowhere "$(command -v farplane)" replay solo.fpr --video clip.mp4
expect_error 2 'no pilot named "Nobody"' farplane replay solo.fpr --follow Nobody --video clip.mp4
[[ ! -e clip.mp4 && -z $(find . -name '.farplane-video*') ]] || fail "a failed export left a file"

# A video has sound, and its last frame has the colours of the screenshot when it is decoded as its tags say.
farplane replay solo.fpr --follow pilot --at 1s --duration 200ms --size 320x200 --video own.mp4 --screenshot own.png \
    >/dev/null 2>progress.txt
grep -q '100%' progress.txt || fail "no progress: $(cat progress.txt)"
ffprobe -v error -show_streams -of json own.mp4 >streams.json
expect_json streams.json '.streams[0].color_space == "bt709" and .streams[1].channels == 2'
ffmpeg -nostdin -i own.mp4 -af volumedetect -f null - 2>&1 | grep -qE 'mean_volume: -[1-4][0-9]\.' || fail "a silent video"
error_as() {
    ffmpeg -v error -nostdin -y -i own.mp4 -vf "scale=in_color_matrix=$1:flags=accurate_rnd+full_chroma_int" -update 1 "$1.png"
    convert "$1.png" own.png -alpha off -scale 8x5 -compose difference -composite -format '%[fx:mean]' info:
}
jq -ne "$(error_as bt709) < $(error_as bt601)" >/dev/null || fail "the colours are not BT.709"

# Files of the game's own that cannot be saved are warnings. One that a flag names fails the run, after the others.
touch blocked
XDG_DATA_HOME=$scratch/blocked XDG_CACHE_HOME=$scratch/blocked farplane solo "${briefly[@]}" >/dev/null 2>warnings.txt
grep -q 'temporary identity' warnings.txt || fail "no warning: $(cat warnings.txt)"
expect_error 1 'blocked/shot.png' farplane solo "${briefly[@]}" --screenshot blocked/shot.png --json kept.json
expect_json kept.json .joined

# Two copies on one machine take two seats, and a third finds the server full but may watch.
start_server --max-players 2 --password sesame --data-dir first
join=(farplane connect "127.0.0.1:$port" --name Twin)
expect_error 1 'password' "${join[@]}" "${briefly[@]}"
join+=(--password sesame)
copies=()
for copy in 1 2; do
    "${join[@]}" --headless --size 320x200 --duration 60s >"copy$copy.log" 2>&1 &
    copies+=($!)
done
both_joined() { [[ $(grep -c 'join.*Twin' server.log) == 2 ]]; }
wait_until 30 both_joined
grep -q "$(farplane identity)" server.log || fail "neither copy has the key that identity prints"
expect_error 1 'full' "${join[@]}" "${briefly[@]}"
"${join[@]}" "${briefly[@]}" --spectate --json watcher.json >/dev/null
expect_json watcher.json '.spectating and (.scoreboard | length) == 2'
kill -INT "${copies[0]}"
wait "${copies[0]}" || fail "an interrupted game exited with $?"
kill "$server_pid"
! wait "${copies[1]}" || fail "a game whose server stopped exited with 0"
grep -q 'disconnected from' copy2.log || fail "it did not say why"
wait "$server_pid"
expect_error 1 "cannot join 127.0.0.1:$port" "${join[@]}" "${briefly[@]}"

# Another server at the same address gets no password until its key is trusted.
farplane-server --bind 127.0.0.1 --port "$port" --password sesame --data-dir second >second.log 2>&1 </dev/null &
wait_until 20 grep -q listening second.log
expect_error 1 'key has changed.*--trust-new-key' "${join[@]}" "${briefly[@]}"
! grep join second.log || fail "the password was sent"
"${join[@]}" "${briefly[@]}" --trust-new-key >/dev/null
"${join[@]}" "${briefly[@]}" >/dev/null

# With the server's line damaged, the password waits again, and the file is blamed rather than the server.
known=$XDG_DATA_HOME/farplane/known_servers
printf 'other.example:32000 9c\n127.0.0.1:%s 51' "$port" >"$known"
expect_error 1 'cannot be checked.*known_servers:1.*--trust-new-key' "${join[@]}" "${briefly[@]}"
"${join[@]}" "${briefly[@]}" --trust-new-key >/dev/null 2>&1
"${join[@]}" "${briefly[@]}" >/dev/null 2>&1
grep -qx 'other.example:32000 9c' "$known" || fail "another server's line was lost"
