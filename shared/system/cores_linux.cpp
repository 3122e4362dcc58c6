#include "shared/system/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

#include "shared/system/cgroup.hpp"

namespace farplane::inline system {

double cpu_allowance() {
    cpu_set_t allowed;
    const bool knows_affinity = ::sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    const int cores = knows_affinity ? CPU_COUNT(&allowed) : static_cast<int>(std::thread::hardware_concurrency());
    const double at_least_one = std::max(cores, 1);
    return std::min(at_least_one, cgroup_core_limit("/").value_or(at_least_one));
}

}  // namespace farplane::inline system
