#include <algorithm>
#include <bit>

#include "shared/system/cores.hpp"
#include "shared/system/windows_api.hpp"

namespace farplane::inline system {
namespace {

// A container's limit is a hard cap on its job, in hundredths of a percent of the whole machine.
double cores_allowed_by_job(int machine_cores) {
    constexpr DWORD whole_machine = 10'000;
    constexpr DWORD capped = JOB_OBJECT_CPU_RATE_CONTROL_ENABLE | JOB_OBJECT_CPU_RATE_CONTROL_HARD_CAP;
    JOBOBJECT_CPU_RATE_CONTROL_INFORMATION rate{};
    const bool known =
        ::QueryInformationJobObject(nullptr, JobObjectCpuRateControlInformation, &rate, sizeof rate, nullptr) != 0;
    if (!known || (rate.ControlFlags & capped) != capped) return machine_cores;
    return static_cast<double>(std::max<DWORD>(rate.CpuRate, 1)) * machine_cores / whole_machine;
}

}  // namespace

double cpu_allowance() {
    const auto machine_cores = static_cast<int>(::GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
    // The mask is empty for a process that spans several groups of 64 cores.
    DWORD_PTR allowed = 0;
    DWORD_PTR unused = 0;
    ::GetProcessAffinityMask(::GetCurrentProcess(), &allowed, &unused);
    const int cores = allowed != 0 ? std::popcount(allowed) : machine_cores;
    return std::min<double>(std::max(cores, 1), cores_allowed_by_job(std::max(machine_cores, 1)));
}

}  // namespace farplane::inline system
