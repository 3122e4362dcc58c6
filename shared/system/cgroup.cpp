#include "shared/system/cgroup.hpp"

#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

namespace farplane::inline system {
namespace {

// A group may use `quota` microseconds of CPU in each `period`. With no limit, v2's quota is "max" and v1's is -1.
std::optional<double> core_limit_of(const std::filesystem::path& group) {
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (std::ifstream v2(group / "cpu.max"); v2) {
        v2 >> quota >> period;
    } else {
        std::ifstream(group / "cpu.cfs_quota_us") >> quota;
        std::ifstream(group / "cpu.cfs_period_us") >> period;
    }
    if (quota <= 0 || period <= 0) return std::nullopt;
    return static_cast<double>(quota) / static_cast<double>(period);
}

// The folders of this process's groups and of all above them, whose limits hold too. In a container only the top one
// may exist, and is then the container's own.
std::vector<std::filesystem::path> enclosing_groups(const std::filesystem::path& root) {
    std::vector<std::filesystem::path> groups;
    std::ifstream memberships(root / "proc/self/cgroup");

    // A line is like "4:cpu,cpuacct:/docker/f00d" in v1, and like "0::/system.slice/farplane.service" in v2.
    std::string number;
    std::string controllers;
    std::string path;
    while (std::getline(memberships, number, ':') && std::getline(memberships, controllers, ':') &&
           std::getline(memberships, path)) {
        const bool is_v2 = controllers.empty();
        if (!is_v2 && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
        groups.push_back(root / (is_v2 ? "sys/fs/cgroup" : "sys/fs/cgroup/cpu"));
        for (const std::filesystem::path& name : std::filesystem::path(path).relative_path()) {
            groups.push_back(groups.back() / name);
        }
    }
    return groups;
}

}  // namespace

std::optional<double> cgroup_core_limit(const std::filesystem::path& root) {
    std::optional<double> lowest;
    for (const std::filesystem::path& group : enclosing_groups(root)) {
        const std::optional<double> limit = core_limit_of(group);
        if (limit && (!lowest || *limit < *lowest)) lowest = limit;
    }
    return lowest;
}

}  // namespace farplane::inline system
