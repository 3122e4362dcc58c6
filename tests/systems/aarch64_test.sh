#!/usr/bin/env bash
# The aarch64 tarball's server and bots play under QEMU with only a base system's libraries, and this machine's game
# predicts that server exactly. Set PACKAGES to a folder to try the tarball that is there.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
tree=$root/build/systems/arm64-base

# Downloads come first, since the rest has no network.
if [[ ${1:-} != --isolated ]]; then
    [[ -n ${PACKAGES:-} ]] || "$root/run" package aarch64 >/dev/null
    [[ -n ${FARPLANE_BIN:-} ]] || "$root/run" build
    PACKAGES=$(realpath "${PACKAGES:-$root/build/packages}") && export PACKAGES
    bash "$root/.packaging/sysroot.sh" "$tree" arm64 apt ca-certificates
fi
# shellcheck source=../interop/isolated.sh
source "$root/tests/interop/isolated.sh"

mkdir arm emulated
tar -xzf "$PACKAGES"/farplane-*-linux-aarch64.tar.gz --strip-components 1 -C arm
for program in "$scratch"/arm/bin/*; do
    printf '#!/usr/bin/env bash\nexec qemu-aarch64 -L %q -E LD_BIND_NOW=1 %q "$@"\n' "$tree" "$program" >"emulated/${program##*/}"
done
chmod +x emulated/*
PATH=$scratch/emulated:$PATH

start_directory
start_server --mode deathmatch --arena expanse --warm-up 5m
# Alone, a ship meets nothing that a client does not predict.
farplane connect "127.0.0.1:$port" --headless --autopilot --duration 10s --json game.json >game.log 2>&1 ||
    fail "the game did not play"
expect_json game.json '.flown > 10 and .prediction_miss_rate == 0'
farplane-bots "127.0.0.1:$port" --count 8 --duration 10s --quiet --json bots.json >bots.log 2>&1 || fail "the bots did not play"
expect_json bots.json '.joined == 8 and .dropped == 0'
echo "It plays under QEMU."
