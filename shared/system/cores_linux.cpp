#include "shared/system/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

#include "shared/system/cgroup.hpp"

namespace farplane::inline system {

int usable_cores() {
    cpu_set_t allowed;
    const bool knows_affinity = ::sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    const int cores = knows_affinity ? CPU_COUNT(&allowed) : static_cast<int>(std::thread::hardware_concurrency());
    return std::max(1, std::min(cores, cgroup_core_limit("/").value_or(cores)));
}

}  // namespace farplane::inline system
