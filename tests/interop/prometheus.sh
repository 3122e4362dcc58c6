# shellcheck shell=bash
# Sourced before isolated.sh, while there is still a network. It puts prometheus and promtool on PATH. They are unpacked
# rather than installed, since Debian's package starts a service.
tools=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)/build/interop
PATH=$PATH:$tools/usr/bin
[[ -x $tools/usr/bin/prometheus ]] || (
    set -e
    mkdir -p "$tools" && cd "$tools"
    fetch() { apt-get download -qq -o APT::Sandbox::User="$(id -un)" prometheus; }
    fetch || { apt-get update -qq && fetch; }
    dpkg-deb --fsys-tarfile prometheus_*.deb | tar -x ./usr/bin/prometheus ./usr/bin/promtool
    rm prometheus_*.deb
)
