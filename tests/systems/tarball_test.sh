#!/usr/bin/env bash
# One tarball plays on Debian 12 and 13. The headless programs have only a base system, and the game has a desktop's
# libraries too. Set PACKAGES to a folder to try the tarball that is there.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
trees=$root/build/systems
declare -A alsa=([bookworm]=libasound2 [trixie]=libasound2t64)
base=(apt ca-certificates)
desktop=(libx11-6 libxcursor1 libxi6 libxrandr2 libxkbcommon0 libwayland-{client0,cursor0,egl1} libgl1 libgbm1 libpulse0
    libfreetype6)

# Downloads come first, since the rest has no network.
if [[ ${1:-} != --isolated ]]; then
    [[ -n ${PACKAGES:-} ]] || "$root/run" package >/dev/null
    PACKAGES=$(realpath "${PACKAGES:-$root/build/packages}") && export PACKAGES
    for release in bookworm trixie; do
        system=$(dpkg --print-architecture)/$release
        bash "$root/.packaging/sysroot.sh" "$trees/$release-base" "$system" "${base[@]}"
        bash "$root/.packaging/sysroot.sh" "$trees/$release-desktop" "$system" "${base[@]}" "${desktop[@]}" "${alsa[$release]}"
    done
fi
# shellcheck source=../interop/isolated.sh
source "$root/tests/interop/isolated.sh"

unpacked='Mes jeux vidéo'
mkdir "$unpacked"
tar -xzf "$PACKAGES"/farplane-*-linux-"$(uname -m)".tar.gz --strip-components 1 -C "$unpacked"
start_display 640x480

# on TREE PROGRAM ARGS...: every symbol is bound at the start, so a missing one cannot hide in code that is not run.
on() {
    bwrap --ro-bind "$trees/$1" / --proc /proc --dev /dev --tmpfs /tmp --bind "$scratch" /home --chdir /home \
        --die-with-parent --clearenv --setenv HOME /home --setenv DISPLAY "$DISPLAY" --setenv LD_BIND_NOW 1 \
        "/home/$unpacked/bin/$2" "${@:3}"
}

port=32000
for release in bookworm trixie; do
    ((++port))
    on "$release-base" farplane-directory --version >/dev/null || fail "the directory does not start on $release"
    on "$release-base" farplane-server --bind 127.0.0.1 --port $port --data-dir "$release" >server.log 2>&1 &
    wait_until 60 grep -qs "listening.*:$port" server.log
    on "$release-base" farplane-bots 127.0.0.1:$port --count 4 --duration 3s --quiet --json bots.json >bots.log 2>&1 ||
        fail "the bots did not play on $release"
    expect_json bots.json '.joined == 4 and .dropped == 0'

    on "$release-desktop" farplane connect 127.0.0.1:$port --autopilot --duration 10s --size 480x270 --json game.json \
        >game.log 2>&1 &
    game=$!
    timeout 60 xdotool search --sync --onlyvisible --name Farplane >/dev/null || fail "no window opened on $release"
    wait "$game" || fail "the game did not play on $release"
    expect_json game.json '.flown > 10'
    on "$release-desktop" farplane render "$unpacked/share/doc/farplane/docs/scenes/patrol.toml" --out patrol.png ||
        fail "the manual's scene cannot be drawn on $release"
    rm bots.json game.json patrol.png
    echo "It plays on $release."
done
