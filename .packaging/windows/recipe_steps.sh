# shellcheck shell=bash
# What the recipes in libraries.sh are made of. A recipe starts in its $source, may write to $work, and installs in
# $prefix.
shopt -s extglob
target=x86_64-w64-mingw32
toolchain=$(realpath "$(dirname "${BASH_SOURCE[0]}")/toolchain.cmake")
top=$(realpath -m "$(dirname "$toolchain")/../../build/windows")
prefix=$top/prefix

# archive NAME FLAG... -- FILE...: compiles the files into libNAME.a.
archive() {
    local name=$1 flags=() file count=0
    shift
    while [[ $1 != -- ]]; do
        flags+=("$1")
        shift
    done
    shift
    for file in "$@"; do
        printf '%s\0-o\0%s\0' "$file" "$work/$name$((++count)).o"
    done | xargs -0 -n 3 -P "$(nproc)" ccache "$target-gcc-posix" -c -w -DNDEBUG -D_WIN32_WINNT=0x0A00 \
        -ffunction-sections "-I$prefix/include" "${flags[@]}"
    rm -f "$prefix/lib/lib$name.a"
    "$target-ar" rcs "$prefix/lib/lib$name.a" "$work/$name"+([0-9]).o
}

# with_cmake OPTIMISATION OPTION...: builds and installs a static library with its own CMakeLists.txt.
with_cmake() {
    cmake -S "$source" -B "$work" -G Ninja --toolchain "$toolchain" --install-prefix "$prefix" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="$1 -DNDEBUG" -DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:2}"
    cmake --build "$work" --parallel "$(nproc)" --target install
}

# describe NAME TARGETS LINKER_FLAGS [COMPILER_FLAGS]: lets pkg-config find a library. If TARGETS are named, it also
# lets find_package(NAME) define them.
describe() {
    local name=$1 alias
    printf 'Name: %s\nDescription: %s\nVersion: %s\nLibs: %s\nCflags: %s\n' "$name" "$name" "$version" \
        "-L$prefix/lib $3" "-I$prefix/include ${4:-}" >"$prefix/lib/pkgconfig/$name.pc"
    [[ -n $2 ]] || return 0
    mkdir -p "$prefix/lib/cmake/$name"
    printf 'set(PACKAGE_VERSION %s)\nif(%s)\n    set(PACKAGE_VERSION_COMPATIBLE TRUE)\nendif()\n' "$version" \
        "PACKAGE_FIND_VERSION VERSION_LESS_EQUAL PACKAGE_VERSION" >"$prefix/lib/cmake/$name/${name}ConfigVersion.cmake"
    {
        echo "find_package(PkgConfig REQUIRED)"
        echo "pkg_check_modules(cross_$name REQUIRED IMPORTED_TARGET GLOBAL $name)"
        for alias in $2; do
            printf 'if(NOT TARGET %s)\n    add_library(%s ALIAS PkgConfig::cross_%s)\nendif()\n' "$alias" "$alias" "$name"
        done
    } >"$prefix/lib/cmake/$name/${name}Config.cmake"
}

# follow_recipe NAME: runs recipe_NAME, unless the same text has run before. Only a failure shows its output.
follow_recipe() {
    local name=$1 source=$top/sources/$1 work=$top/work/$1 stamp=$prefix/stamps/$1 version=0 recipe
    recipe=$(declare -f "recipe_$name")
    [[ ! -f $stamp || $(<"$stamp") != "$recipe" ]] || return 0
    echo "Building $name for Windows" >&2
    rm -rf "$work"
    mkdir -p "$work" "$prefix"/{bin,include,lib/pkgconfig,licences,stamps}
    if [[ -d $source ]]; then
        version=$(dpkg-parsechangelog --file "$source/debian/changelog" --show-field Version | grep -oE '[0-9]+\.[0-9.]*[0-9]' |
            sed -n 1p) || version=0
        cp "$source/debian/copyright" "$prefix/licences/$name.txt"
    else
        source=$work
    fi
    # Bash ignores `set -e` in a command whose status is tested, but not in one that is waited for.
    (cd "$source" && "recipe_$name") >"$work.log" 2>&1 &
    if ! wait $!; then
        tail -n 30 "$work.log" >&2
        echo "$name did not build for Windows: see $work.log" >&2
        exit 1
    fi
    echo "$recipe" >"$stamp"
    rm -rf "$work" "$work.log"
}
