#!/usr/bin/env bash
# Given an ENet that is linked as Ubuntu's is, the build takes ENet's source instead, and the programs play.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$root/build/symbolic-enet

# Downloads come first, since the rest has no network.
if [[ ${1:-} != --isolated ]]; then
    "$root/run" server --version >/dev/null
    bash "$root/.packaging/fetch_source.sh" enet "$build/sources/theirs"
    gcc -shared -fPIC -w -DHAS_SOCKLEN_T -Wl,-Bsymbolic-functions -I "$build/sources/theirs/include" \
        "$build"/sources/theirs/*.c -o "$build/libenet.so"
    cmake -S "$root" -B "$build" --preset release -DFARPLANE_GAME=OFF -DENET_LIBRARY="$build/libenet.so" >/dev/null
    cmake --build "$build" --parallel "$(nproc)" --target farplane-server farplane-bots
fi
export FARPLANE_BIN=$build/bin
# shellcheck source=../interop/isolated.sh
source "$root/tests/interop/isolated.sh"

[[ $(readelf --dynamic "$build/bin/farplane-server") != *libenet* ]] || fail "the server uses the shared ENet"
start_server
farplane-bots "127.0.0.1:$port" --count 4 --duration 3s --quiet --json bots.json >bots.log 2>&1 || fail "the bots did not play"
expect_json bots.json '.joined == 4 and .dropped == 0'
echo "It plays with ENet built in."
