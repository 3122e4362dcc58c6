#!/usr/bin/env bash
# compilers.sh FOLDER: builds the determinism tests in five ways, in that folder, and runs each against the pinned hashes.
set -euo pipefail
out=$(realpath -m "${1:?name a folder to build in}")
cd "$(dirname "$0")/.."
googletest=/usr/src/googletest/googletest
sources=(shared/{math,mesh,sim}/*.cpp shared/sim/*/*.cpp
    tests/shared/sim/{determinism_test,proving_ground}.cpp "$googletest"/src/{gtest-all,gtest_main}.cc)

# check COMPILER LEVEL [EMULATOR]
check() {
    local folder=$out/$1$2
    echo "== $1 $2"
    rm -rf "$folder" && mkdir -p "$folder"
    for source in "${sources[@]}"; do echo "$source -o $folder/${source//\//_}.o"; done |
        xargs -L 1 -P "$(nproc)" ccache "$1" "$2" -std=c++20 -w -I. "-I$googletest" "-I$googletest/include" -c
    "$1" -static "$folder"/*.o -o "$folder/tests" 2>"$folder/link.log" || { cat "$folder/link.log"; exit 1; }
    "${@:3}" "$folder/tests" --gtest_filter='Determinism.*'
}

check g++ -O0
check g++ -O2
check clang++-22 -O0
check clang++-22 -O2
check aarch64-linux-gnu-g++ -O2 qemu-aarch64
