#include <intrin.h>

#include <cstdint>
#include <thread>

#include "shared/system/clock.hpp"
#include "shared/system/windows_api.hpp"

namespace farplane::inline system {
namespace {

// Windows counts a thread's cycles on the time stamp counter, which runs at one rate whatever the CPU's speed. Nothing
// tells that rate, so it is measured.
double seconds_per_cycle() {
    constexpr std::chrono::milliseconds sample_length{5};
    const Time began = Clock::now();
    const std::uint64_t first_cycle = __rdtsc();
    std::this_thread::sleep_for(sample_length);
    const std::chrono::duration<double> elapsed = Clock::now() - began;
    return elapsed.count() / static_cast<double>(__rdtsc() - first_cycle);
}

// It moves in steps of the scheduler's, which are nearly as long as a tick.
Duration coarse_thread_cpu_time() {
    using FileTimeUnits = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
    const auto duration_of = [](FILETIME time) {
        return FileTimeUnits(std::int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime);
    };
    FILETIME unused{};
    FILETIME kernel{};
    FILETIME user{};
    ::GetThreadTimes(::GetCurrentThread(), &unused, &unused, &kernel, &user);
    return duration_of(kernel) + duration_of(user);
}

}  // namespace

Duration thread_cpu_time() {
    // Wine does not count cycles.
    ULONG64 cycles = 0;
    if (!::QueryThreadCycleTime(::GetCurrentThread(), &cycles) || cycles == 0) return coarse_thread_cpu_time();
    static const std::chrono::duration<double> cycle{seconds_per_cycle()};
    return std::chrono::duration_cast<Duration>(cycle * static_cast<double>(cycles));
}

}  // namespace farplane::inline system
