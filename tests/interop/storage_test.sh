#!/usr/bin/env bash
# A full disk, a read-only one, and the folders of the systemd unit, in a mount namespace of its own.
if [[ ${1:-} != --isolated ]]; then
    ((EUID == 0)) || exec unshare --map-root-user --mount --net bash "$0" --isolated
    exec unshare --mount --net bash "$0" --isolated
fi
# shellcheck source=isolated.sh
source "$(dirname "$0")/isolated.sh"
trap 'umount "$scratch"/{full,locked} || true; clean_up' EXIT
briefly() { farplane-server --bind 127.0.0.1 --port 0 --duration 200ms "$@" >server.log </dev/null; }

mkdir full locked
mount -t tmpfs -o size=64k none full
mount -t tmpfs -o ro none locked
head -c 1M /dev/zero >full/filler 2>/dev/null || true

briefly --record full/replays/ || fail "a full folder stopped the start"
briefly --record full/match.fpr || fail "a full disk stopped the start"
grep -q 'error recording .*No space left' server.log || fail "the full disk was not logged"
briefly --data-dir full/data || fail "a key that cannot be saved stopped the start"
grep -q 'error key_not_saved' server.log || fail "the lost key was not logged"
[[ $(find full -type f) == full/filler ]] || fail "files were left behind: $(find full -type f)"
rm full/filler
briefly --record full/match.fpr
[[ -s full/match.fpr ]] || fail "nothing was recorded once there was room"

for path in locked/replays/ locked/match.fpr; do
    expect_error 2 'cannot record: Read-only' farplane-server --record "$path" --check-config
    expect_error 2 'cannot record: Read-only' farplane-server --record "$path"
done
briefly --data-dir locked/data || fail "a read-only data folder stopped the start"

# From a shell these folders can be written, but not from the unit.
mount -t tmpfs none /etc
mount -t tmpfs none /var/lib
mkdir /etc/farplane
check_unit=(farplane-server --config /etc/farplane/server.toml --check-config)
echo 'record = "/var/lib/farplane/replays/"' >/etc/farplane/server.toml
"${check_unit[@]}" >/dev/null
echo 'record = "replays/"' >/etc/farplane/server.toml
expect_error 2 'write only under /var/lib/farplane' "${check_unit[@]}"
mkdir -p mod
cp -r "$source_root/assets/weapons" mod/
echo "mods = ['$scratch/mod']" >/etc/farplane/server.toml
[[ $scratch != /tmp/* ]] || expect_error 2 'farplane.service hides /tmp' "${check_unit[@]}"
echo 'record = "replays/"' >/etc/farplane/server.toml
mkdir /etc/farplane/servers
cp /etc/farplane/server.toml /etc/farplane/servers/one.toml
expect_error 2 'write only under /var/lib/farplane' farplane-server --config /etc/farplane/servers/one.toml --check-config
mkdir -p /etc/systemd/system/farplane.service.d
"${check_unit[@]}" >/dev/null || fail "the host's own additions to the unit were not allowed for"
echo "The server starts on a full disk, and --check-config knows the read-only folders."
