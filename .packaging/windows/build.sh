#!/usr/bin/env bash
# build.sh [TARGET...]: cross-builds the libraries, then Farplane's Windows zip and any other targets, and prints the
# zip's path. Call it through `./run package windows`.
set -euo pipefail
cd "$(dirname "$0")/../.."
build=build/windows/farplane

# MinGW's GCC can spill an AVX register to a stack that is not aligned for it. That crashes on Windows, and not always
# under Wine.
check_for_aligned_spills() {
    x86_64-w64-mingw32-objdump --disassemble --no-show-raw-insn "$1" |
        awk '/vmov(ap[sd]|dqa)/ && /%[yz]mm/ && /\(%r[sb]p/ { print; found = 1 } END { exit found }' >&2 && return
    echo "$1 has aligned AVX moves on the stack" >&2
    exit 1
}

bash .packaging/windows/libraries.sh
[[ -f $build/build.ninja ]] || cmake --preset windows --log-level=WARNING >/dev/null
cmake --build "$build" --parallel "$(nproc)" --target farplane farplane-server farplane-bots "$@" >&2
check_for_aligned_spills "$build/bin/farplane.exe"
rm -rf "$build/zip"
cpack --config "$build/CPackConfig.cmake" -B "$build/zip" >&2
mkdir -p build/packages
cp "$build"/zip/*.zip build/packages
realpath "build/packages/$(basename "$build"/zip/*.zip)"
