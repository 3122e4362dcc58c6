#!/usr/bin/env bash
# fetch_source.sh PACKAGE FOLDER [RELEASE]: unpacks the distribution's source of a package, with its patches applied,
# as FOLDER, unless that exists. It comes from the given release of Debian, or else from the machine's own release, and
# from Debian 13 if the mirror lacks that. apt's lists are kept beside the folder.
set -euo pipefail
# shellcheck source=private_apt.sh
source "$(dirname "$0")/private_apt.sh"
package=${1:?name a source package}
folder=$(realpath -m "${2:?name a folder}")
[[ ! -d $folder ]] || exit 0

# fetch NAME SOURCES, in a subshell so that the next try sees the machine's apt again.
fetch() (
    local downloads=$folder.partial
    [[ -n $2 ]] && use_private_apt "$(dirname "$folder")/apt-$1" deb-src "$2" || exit
    rm -rf "$downloads" && mkdir "$downloads" && cd "$downloads" || exit
    trap 'rm -rf "$downloads"' EXIT
    apt-get source -qq --only-source "$package" && mv ./*/ "$folder"
)

log=$({
    [[ -z ${3:-} ]] && fetch own "$(own_sources)" || fetch "${3:-trixie}" "$(debian_source "${3:-trixie}")"
} 2>&1) && exit
printf '%s\ncannot fetch the source of %s\n' "$log" "$package" >&2
exit 1
