#!/usr/bin/env bash
# debian13_test.sh [ARGS]: `./run test`, or `./run ARGS`, on a copy of these sources in a minimal Debian 13, with warnings
# as errors. The system is kept in build/systems/debian13, so a second run builds only what has changed. It needs root.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=../../.packaging/private_apt.sh
source "$root/.packaging/private_apt.sh"
tree=$root/build/systems/debian13
PATH=$PATH:/usr/sbin
if ((EUID != 0)); then
    echo "debootstrap needs root: use sudo ./run systems debian13" >&2
    exit 1
fi

# The copy comes last, and so marks a system that is whole.
if [[ ! -d $tree/farplane ]]; then
    source=$(debian_source trixie)
    rm -rf "$tree" && mkdir -p "$tree"
    # In namespaces of its own, what it mounts cannot outlive it.
    unshare --mount --pid --fork debootstrap --variant=minbase trixie "$tree" "${source%% *}" >"$tree.log" ||
        { tail "$tree.log" >&2 && exit 1; }
    apt-config dump | grep -iE '^Acquire::(https?::proxy|check-)' >"$tree/etc/apt/apt.conf.d/99mirror" || true
    printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin "$tree/usr/sbin/policy-rc.d" # packages start no services
    mkdir "$tree/farplane"
fi
cp -L /etc/{resolv.conf,hosts} "$tree/etc/"
find "$tree/farplane" -mindepth 1 -maxdepth 1 ! -name build -exec rm -rf {} +
git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar --create --directory "$root" --null --ignore-failed-read --files-from - | tar --extract --directory "$tree/farplane"

bwrap --bind "$tree" / --proc /proc --dev /dev --tmpfs /dev/shm --ro-bind /sys /sys --unshare-pid --die-with-parent \
    --clearenv --setenv PATH /usr/sbin:/usr/bin --setenv HOME /root --setenv LANG C.UTF-8 --setenv CI true \
    --chdir /farplane ./run "${@:-test}"
echo "It passes on Debian 13."
