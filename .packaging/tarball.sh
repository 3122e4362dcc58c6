#!/usr/bin/env bash
# tarball.sh BUILD OUT [SYSROOT]: packs what a build folder installs, with the libraries that its programs need and the
# licences of those, into the folder OUT. The libraries are those of the machine's packages, or of a sysroot's.
set -euo pipefail
build=$(realpath "${1:?name a build folder}")
out=$(realpath -m "${2:?name a folder for the tarball}")
sysroot=${3:+$(realpath "$3")}
name='' library_architecture=''
# shellcheck source=/dev/null
source "$build/tarball.conf"

# Every library is carried but these, which must be the system's own. A newer system's drivers and sound libraries are
# loaded into the game, and would not work with an older copy of what they need. OpenSSL is left for its security fixes.
base_libraries='ld-linux.*|lib(c|m|dl|rt|pthread|resolv|stdc\+\+|gcc_s|z|zstd|lzma|systemd|udev|ssl|crypto)'
desktop_libraries='lib(X(11|11-xcb|cursor|ext|fixes|i|randr|render)|xcb.*|xkbcommon|wayland-.*|E?GL.*|OpenGL|drm|gbm'
desktop_libraries+='|asound|pulse.*|dbus-1|freetype)'

font=/usr/share/unifont/unifont.hex

staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
prefix=$staging/$name
carried=$prefix/lib/farplane
licences=$prefix/share/doc/farplane/licences

die() {
    echo "tarball.sh: $*" >&2
    exit 1
}

query() { dpkg-query --admindir "$sysroot/var/lib/dpkg" "$@"; }

# owners PATTERN...: prints the packages that these files are from, and fails if any is from none.
owners() { query --search "$@" | grep -v '^diversion' | sed 's/[:,].*//' | sort -u; }

# carry_libraries_of FILE: copies the libraries that it needs, and then those that they need.
carry_libraries_of() {
    local library folder
    for library in $(LC_ALL=C readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'); do
        [[ ! -e $carried/$library && ! ${library%%.so*} =~ ^($base_libraries|$desktop_libraries)$ ]] || continue
        for folder in "$sysroot"{/usr,}/lib/"$library_architecture" "$sysroot/usr/lib"; do
            [[ -e $carried/$library || ! -e $folder/$library ]] || install -m 644 "$folder/$library" "$carried"
        done
        [[ -e $carried/$library ]] || die "$(basename "$1") needs $library, which no installed package has"
        carry_libraries_of "$carried/$library"
    done
}

carried_packages() {
    local libraries=("$carried"/*)
    owners "${libraries[@]/#"$carried"\//*/lib/*}"
}

# Those whose headers the programs include. This finds the libraries that are compiled in, such as Cereal.
included_packages() {
    local headers
    mapfile -t headers < <(ninja -C "$build" -t deps |
        awk '/^[^ ]/ { wanted = !/^tests\// } wanted && sub(/^ +/, "") && !seen[$0]++' |
        (cd "$build" && xargs -d '\n' realpath -ms) | sed -n "s|^$sysroot/usr/include/|/usr/include/|p")
    owners "${headers[@]}"
}

# Each package's copyright file, the standard licences that those refer to, and a list that says where the source is.
add_licences() {
    local package source version
    for package in "$@"; do
        read -r source version < <(query --show --showformat='${source:Package} ${source:Version}\n' "$package")
        install -m 644 "$sysroot/usr/share/doc/$package/copyright" "$licences/$source.txt"
        echo "apt-get source $source=$version"
    done | sort -u >"$staging/sources"
    cp -rL "$sysroot/usr/share/common-licenses" "$licences/"
    cat - "$staging/sources" >"$licences/README" <<TEXT
These are the licences of the libraries in lib/farplane, of those compiled into the programs, and of the game's font.
Where one refers to /usr/share/common-licenses, see common-licenses here.

All are unchanged packages of $(sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p' "$sysroot/usr/lib/os-release"). There, these commands fetch their sources:

TEXT
}

cmake --install "$build" --prefix "$prefix" --strip >/dev/null
mkdir -p "$carried" "$licences" "$out"
for program in "$prefix"/bin/*; do carry_libraries_of "$program"; done
packages=$(carried_packages && included_packages)
if [[ -e $prefix/bin/farplane ]]; then
    install -m 644 "$sysroot$font" "$prefix/share/farplane/"
    packages+=" $(owners "$font")"
fi
# shellcheck disable=SC2086 # a package's name has no space
add_licences $packages
tar --create --gzip --owner=0 --group=0 --sort=name --file "$staging/tarball" --directory "$staging" "$name"
mv "$staging/tarball" "$out/$name.tar.gz"
