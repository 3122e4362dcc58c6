#pragma once

#include <filesystem>
#include <optional>

namespace farplane::inline system {

// The CPU quota that Linux's control groups, v1 or v2, set for this process, in cores. It is what
// Docker's --cpus, Kubernetes' limits and systemd's CPUQuota set. `root` is the folder that holds proc and sys.
[[nodiscard]] std::optional<double> cgroup_core_limit(const std::filesystem::path& root);

}  // namespace farplane::inline system
