#!/usr/bin/env bash
# Three servers write bans and records into one folder, while they are killed and the disk fills up.
if [[ ${1:-} != --isolated ]]; then
    ((EUID == 0)) || exec unshare --map-root-user --mount --net bash "$0" --isolated
    exec unshare --mount --net bash "$0" --isolated
fi
# shellcheck source=isolated.sh
source "$(dirname "$0")/isolated.sh"
trap 'umount "$scratch/disk" || true; clean_up' EXIT

mkdir disk
mount -t tmpfs -o size=16m none disk
timeout 250 python3 "$interop/shared_folder.py" disk || fail "see above"
