#!/usr/bin/env bash
# sysroot.sh FOLDER ARCHITECTURE[/RELEASE] PACKAGE...: makes FOLDER a file tree of these packages and all that they
# depend on, unless it is that already. None of their scripts is run, so it works for any architecture and needs no root.
# Without a release of Debian, the packages are those of the machine's own.
set -euo pipefail
# shellcheck source=private_apt.sh
source "$(dirname "$0")/private_apt.sh"
tree=$(realpath -m "${1:?name a folder}")
IFS=/ read -r architecture release <<<"${2:?name an architecture}"
stamp=$tree/.packages
[[ ! -f $stamp || $(<"$stamp") != "${*:2}" ]] || exit 0
if [[ -e $tree && ! -f $stamp ]]; then
    echo "$tree exists, and is not a sysroot" >&2
    exit 1
fi

if [[ -n $release ]]; then sources=$(debian_source "$release"); else sources=$(own_sources); fi
use_private_apt "$tree.apt" deb "$sources" "$architecture"
apt-get clean
apt-get install -qq --download-only base-files "${@:3}" >&2

# dpkg's database is written too, so that dpkg-query can say which package a file is from.
database=$tree/var/lib/dpkg
rm -rf "$tree" && mkdir -p "$database/info" && : >"$stamp"
for archive in "$tree.apt"/archives/*.deb; do
    package=$(dpkg-deb --field "$archive" Package)
    dpkg-deb --vextract "$archive" "$tree" | sed 's,^\./$,/.,; s,^\.,,; s,/$,,' >"$database/info/$package.list"
    dpkg-deb --field "$archive" Package Source Version Architecture Maintainer Description >>"$database/status"
    printf 'Status: install ok unpacked\n\n' >>"$database/status"
done
apt-get clean

# An absolute path in a library's CMake files, or in a link, would lead a cross-build out of the tree.
find "$tree/usr" -type f -path '*/cmake/*.cmake' -exec sed -i 's,"/usr\(["/]\),"${CMAKE_SYSROOT}/usr\1,g' {} +
find "$tree" -type l -lname '/*' -printf '%p\0%l\0' | while IFS= read -rd '' link && IFS= read -rd '' target; do
    ln -sfT "$(realpath -ms --relative-to "$(dirname "$link")" "$tree$target")" "$link"
done
echo "${*:2}" >"$stamp"
