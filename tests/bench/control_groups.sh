# shellcheck shell=bash
# Sourced in place of the harness. It gives processes CPU quotas, in control groups that go when the script ends.
# shellcheck source=../e2e/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/../e2e/harness.sh"
control_groups=/sys/fs/cgroup
[[ ! -d $control_groups/cpu ]] || control_groups+=/cpu
control_groups+=/farplane-bench-$$
trap 'clean_up; rmdir "$control_groups"-* 2>/dev/null || true' EXIT

# throttle NAME PID CORES: the process may use that many cores, and has them even on a busy machine. It needs root.
throttle() {
    local group=$control_groups-$1 microseconds
    microseconds=$(jq -n "$3 * 100000 | round")
    mkdir -p "$group"
    if [[ -e $group/cpu.max ]]; then
        echo "$microseconds 100000" >"$group/cpu.max"
        echo 3000 >"$group/cpu.weight"
    else
        echo "$microseconds" >"$group/cpu.cfs_quota_us"
        echo 30720 >"$group/cpu.shares"
    fi
    echo "$2" >"$group/cgroup.procs"
}
