#!/usr/bin/env bash
# libraries.sh [SOURCE...]
# Cross-builds the libraries that Farplane needs into build/windows/prefix, or only those that are named. Each recipe
# below is named after a Debian source package, and keeps only the parts that Farplane uses. A recipe runs again only
# when its text changes.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=.packaging/windows/recipe_steps.sh
source "$here/recipe_steps.sh"

# In an order in which each finds what it needs.
sources=(fmtlib utf8proc icu libsodium libzstd lua5.4 sqlite3 cpp-httplib prometheus-cpp curl miniupnpc
    meshoptimizer draco libpng1.6 fribidi highway onetbb libsfml libsdl2 googletest rapidcheck)

# These need no source package: they are only headers, or Debian has built them for MinGW.
recipe_installed_packages() {
    cp -rL /usr/include/{cereal,CLI,toml++,nlohmann,stb,vulkan,vk_video} "$prefix/include"
    describe cereal cereal::cereal ""
    describe CLI11 CLI11::CLI11 ""
    describe tomlplusplus tomlplusplus::tomlplusplus ""
    describe nlohmann_json nlohmann_json::nlohmann_json ""

    cp "/usr/$target"/include/{zlib,zconf}.h "$prefix/include"
    cp "/usr/$target/lib/libz.a" "$prefix/lib"

    printf '#define STB_IMAGE_IMPLEMENTATION\n#include <stb/stb_image.h>\n' >"$work/image.c"
    printf '#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb/stb_image_write.h>\n' >"$work/image_write.c"
    archive stb -O1 -fno-strict-aliasing -- "$work"/image{,_write}.c
    describe stb "" -lstb "-I$prefix/include/stb"

    for package in libcereal-dev libcli11-dev libtomlplusplus-dev nlohmann-json3-dev libstb-dev \
        libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base; do
        cp "/usr/share/doc/$package/copyright" "$prefix/licences/${package%-dev}.txt"
    done
}

# Two of GCC 12's headers are wrong on Windows. toolchain.cmake puts these mended copies first.
recipe_standard_headers() {
    local headers mended=$prefix/include/mended/bits
    headers=$("$target-g++-posix" -std=c++20 -x c++ -M - <<<'#include <filesystem>' | grep -oP '[^ ]*(?=/fs_path\.h)')
    mkdir -p "$mended"
    # A path takes each byte of a string for one character, though it gives strings back as UTF-8.
    sed 's/_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>/_UCvt : std::codecvt_utf8_utf16<wchar_t>/' \
        "$headers/fs_path.h" >"$mended/fs_path.h"
    # A thread checks an atomic before it takes the lock to wait, and so can miss its notification. Stopping a
    # std::jthread that waits on a condition then hangs.
    sed -e 's/^\t    _M_cv.wait(_M_mtx);/\t    if (__atomic_load_n(__addr, __ATOMIC_SEQ_CST) == __old) _M_cv.wait(_M_mtx);/' \
        -e 's/^\tif (__all)$/\t{ lock_guard<mutex> __l(_M_mtx); }\n&/' "$headers/atomic_wait.h" >"$mended/atomic_wait.h"
}

recipe_fmtlib() {
    cp -r include/fmt "$prefix/include"
    archive fmt -O2 -std=c++20 -- src/format.cc
    describe fmt fmt::fmt -lfmt
}

recipe_utf8proc() {
    cp utf8proc.h "$prefix/include"
    archive utf8proc -O2 -DUTF8PROC_STATIC -- utf8proc.c
    describe libutf8proc "" -lutf8proc -DUTF8PROC_STATIC
}

# Only the skeletons of look-alike names, which need one table out of ICU's 30 MB.
recipe_icu() {
    cd source
    mkdir -p "$prefix/include/unicode"
    cp {common,i18n}/unicode/*.h "$prefix/include/unicode"
    local data
    data=$(basename data/in/icudt*l.dat .dat)
    icupkg --extract confusables.cfu --destdir "$work" "data/in/$data.dat"
    icupkg --type l --add confusables.cfu --sourcedir "$work" new "$work/$data.dat"
    printf '.section .rdata\n.balign 16\n.globl %s\n%s:\n.incbin "%s"\n' "${data%l}_dat"{,} "$work/$data.dat" >"$work/data.s"
    archive icu -O1 -std=c++17 -Icommon -DU_STATIC_IMPLEMENTATION -DU_COMMON_IMPLEMENTATION -DU_ENABLE_DYLOAD=0 \
        -DUCONFIG_NO_{BREAK_ITERATION,COLLATION,CONVERSION,FILE_IO,FORMATTING,IDNA,SERVICE,TRANSLITERATION}=1 \
        -- common/*.cpp i18n/{uspoof,uspoof_impl,scriptset,ucln_in}.cpp "$work/data.s"
    describe icu-uc "" -licu -DU_STATIC_IMPLEMENTATION
    describe icu-i18n "" -licu -DU_STATIC_IMPLEMENTATION
}

recipe_libsodium() {
    cp -r src/libsodium/include/sodium{,.h} "$prefix/include"
    cp builds/msvc/version.h "$prefix/include/sodium"
    local files
    mapfile -t files < <(find src/libsodium -name '*.c')
    archive sodium -O2 -fno-strict-aliasing -fno-strict-overflow "-I$prefix/include/sodium" \
        -D{CONFIGURED,SODIUM_STATIC,NATIVE_LITTLE_ENDIAN,HAVE_TI_MODE,HAVE_CPUID,HAVE_INLINE_ASM,HAVE_ATOMIC_OPS}=1 \
        -DHAVE_{,E,P,T,S}MMINTRIN_H=1 -- "${files[@]}"
    describe libsodium "" -lsodium -DSODIUM_STATIC
}

recipe_libzstd() {
    cp lib/zstd{,_errors}.h "$prefix/include"
    archive zstd -O2 -DZSTD_DISABLE_ASM -- lib/{common,compress,decompress}/*.c
    describe libzstd "" -lzstd
}

# As C++, so that a script's error unwinds our frames.
recipe_lua5.4() {
    mkdir -p "$prefix/include/lua5.4"
    : >"$prefix/include/lua5.4/lua5.4-deb-multiarch.h"
    cp src/{lua.h,luaconf.h,lualib.h,lauxlib.h,lua.hpp} "$prefix/include/lua5.4"
    archive lua -O2 -x c++ "-I$prefix/include/lua5.4" -DLUA_COMPAT_5_3 -- src/!(lua|luac).c
    describe lua5.4-c++ "" -llua "-I$prefix/include/lua5.4"
}

recipe_sqlite3() {
    cd "$work"
    make -f "$source/Makefile.linux-gcc" TOP="$source" BCC="gcc -O1" sqlite3.c
    cp sqlite3.h "$prefix/include"
    archive sqlite3 -O1 -DSQLITE_OMIT_LOAD_EXTENSION -DSQLITE_ENABLE_MATH_FUNCTIONS -- sqlite3.c
    describe sqlite3 "" -lsqlite3
}

recipe_cpp-httplib() {
    python3 ./split.py --out "$work"
    cp "$work/httplib.h" "$prefix/include"
    archive httplib -O1 -std=c++20 -- "$work/httplib.cc"
    describe cpp-httplib "" "-lhttplib -lws2_32"
}

recipe_prometheus-cpp() {
    with_cmake -O1 -DENABLE_{PULL,PUSH,COMPRESSION,TESTING}=OFF -DUSE_THIRDPARTY_LIBRARIES=OFF
}

# Schannel is Windows' own TLS, which trusts the certificates in Windows' store.
recipe_curl() {
    with_cmake -O1 -DHTTP_ONLY=ON -DCURL_USE_SCHANNEL=ON -DUSE_WIN32_IDN=ON -DCURL_ZLIB=ON \
        -DCURL_{USE_LIBPSL,USE_LIBSSH2,BROTLI,ZSTD}=OFF -DUSE_{NGHTTP2,LIBIDN2}=OFF \
        -DBUILD_{CURL_EXE,EXAMPLES,LIBCURL_DOCS,MISC_DOCS}=OFF -DENABLE_CURL_MANUAL=OFF -DPICKY_COMPILER=OFF \
        -DCMAKE_UNITY_BUILD=ON
    local libraries="-lcurl -lz -lws2_32 -liphlpapi -lbcrypt -lcrypt32 -lsecur32 -lnormaliz"
    describe libcurl "" "$libraries" -DCURL_STATICLIB
    describe CURL CURL::libcurl "$libraries" -DCURL_STATICLIB
}

recipe_miniupnpc() {
    with_cmake -O1 -DUPNPC_BUILD_{SHARED,TESTS,SAMPLE}=OFF
    describe miniupnpc "" "-lminiupnpc -lws2_32 -liphlpapi" -DMINIUPNP_STATICLIB
}

recipe_meshoptimizer() {
    cp src/meshoptimizer.h "$prefix/include"
    archive meshoptimizer -O2 -ffp-contract=off -- src/*.cpp
    describe meshoptimizer meshoptimizer::meshoptimizer -lmeshoptimizer
}

# As two units, since only the tests link the encoder.
recipe_draco() {
    cd src
    find draco -name '*.h' -exec cp --parents -t "$prefix/include" {} +
    printf '#define DRACO_%s_SUPPORTED\n' {MESH,POINT_CLOUD}_COMPRESSION NORMAL_ENCODING BACKWARDS_COMPATIBILITY \
        {STANDARD,PREDICTIVE}_EDGEBREAKER ATTRIBUTE_{INDICES,VALUES}_DEDUPLICATION >"$prefix/include/draco/draco_features.h"
    find draco/{attributes,compression,core,mesh,metadata,point_cloud} -name '*.cc' | sort |
        grep -vE '_test|test_utils' | sed 's/.*/#include "&"/' >"$work/includes"
    grep -v encod "$work/includes" >"$work/decoder.cpp"
    grep encod "$work/includes" >"$work/encoder.cpp"
    archive draco -O1 -std=c++17 -I. -Wa,-mbig-obj -- "$work"/{de,en}coder.cpp
}

recipe_libpng1.6() {
    cp scripts/pnglibconf.h.prebuilt "$prefix/include/pnglibconf.h"
    cp png.h pngconf.h "$prefix/include"
    archive png -O1 -- !(example|pngtest).c
    describe PNG PNG::PNG "-lpng -lz"
}

# A DLL, since its licence (LGPL) lets users replace it.
recipe_fribidi() {
    cd "$work"
    "$source/configure" --host="$target" --disable-static --disable-debug --disable-deprecated CC="$target-gcc-posix"
    mkdir -p "$prefix/include/fribidi"
    cp lib/fribidi-config.h "$source"/lib/fribidi*.h "$prefix/include/fribidi"
    "$target-gcc-posix" -O1 -s -shared -static-libgcc -DHAVE_CONFIG_H -DFRIBIDI_BUILD -I. -Ilib "-I$source/lib" \
        "$source"/lib/*.c -o "$prefix/bin/fribidi.dll" -Wl,--out-implib,"$prefix/lib/libfribidi.a"
    describe fribidi "" -lfribidi "-I$prefix/include/fribidi"
}

recipe_highway() {
    with_cmake -O2 -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
}

# Its own build sets -fstack-clash-protection, which crashes MinGW's GCC 12.
recipe_onetbb() {
    cp -r include/{oneapi,tbb} "$prefix/include"
    archive tbb -O2 -std=c++17 -mrtm -mwaitpkg -flifetime-dse=1 \
        -D__TBB_{BUILD,DYNAMIC_LOAD_ENABLED=0,SOURCE_DIRECTLY_INCLUDED=1} -- src/tbb/*.cpp
    describe TBB TBB::tbb -ltbb
}

# No fonts, sound or network, so no FreeType, OpenAL or codecs.
recipe_libsfml() {
    cp -r include/SFML "$prefix/include"
    archive sfml -O1 -std=c++14 -Isrc -Iextlibs/headers/glad/include "-I$prefix/include/stb" \
        -DSFML_STATIC -DUNICODE -D_UNICODE \
        -- src/SFML/{System,Window}/{,Win32/}!(EGL*|Egl*).cpp src/SFML/Graphics/!(Font|Text).cpp
    describe SFML "sfml-graphics sfml-window sfml-system" "-lsfml -lstb -lopengl32 -lgdi32 -lwinmm" -DSFML_STATIC
}

# Controllers and sound. DirectInput needs a hidden window from the video subsystem.
recipe_libsdl2() {
    with_cmake -O1 -DSDL_{SHARED,TEST,RENDER,RENDER_D3D,OPENGL,OPENGLES,VULKAN,OFFSCREEN,DUMMYVIDEO,LOCALE,MISC}=OFF \
        -DSDL_{FILESYSTEM,LIBSAMPLERATE}=OFF -DSDL2_DISABLE_SDL2MAIN=ON
    describe sdl2 "" "-lSDL2 -ldinput8 -lgdi32 -lwinmm -limm32 -lole32 -loleaut32 -lversion -luuid -lsetupapi" \
        "-I$prefix/include/SDL2"
}

recipe_googletest() {
    with_cmake -O0 -DCMAKE_CXX_STANDARD=20
}

recipe_rapidcheck() {
    with_cmake -O0 -DCMAKE_UNITY_BUILD=OFF
}

(($# == 0)) || sources=("$@")
for name in enet "${sources[@]}"; do
    bash "$here/../fetch_source.sh" "$name" "$top/sources/$name" trixie
done
for name in installed_packages standard_headers "${sources[@]}"; do
    follow_recipe "$name"
done
