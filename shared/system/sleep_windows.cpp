#include <cstdint>
#include <thread>

#include "shared/system/sleep.hpp"
#include "shared/system/windows_api.hpp"

namespace farplane::inline system {

void sleep_until(Time time) {
    using TimerUnits = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
    constexpr DWORD high_resolution = 2;  // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which older headers lack

    const Time now = Clock::now();
    if (time <= now) return;
    const OwnedHandle timer = own_handle(::CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS));
    // A negative time is counted from now.
    const LARGE_INTEGER due{.QuadPart = -std::chrono::ceil<TimerUnits>(time - now).count()};
    if (timer && ::SetWaitableTimer(timer.get(), &due, 0, nullptr, nullptr, FALSE)) {
        ::WaitForSingleObject(timer.get(), INFINITE);
    }
    std::this_thread::sleep_until(time);
}

}  // namespace farplane::inline system
