// Preloaded into an unchanged farplane-server, this makes each tick take SLOW_TICK_PERCENT more CPU time.
//
// The server reads its thread's CPU clock as a tick begins and as it ends. Each reading is held up here, by working
// until the clock has moved on by that share of the time since the reading before.

#include <dlfcn.h>

#include <chrono>
#include <cstdlib>
#include <ctime>
#include <optional>

namespace {

std::chrono::nanoseconds since_start(const timespec& time) {
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

long percent_to_add() {
    const char* const text = std::getenv("SLOW_TICK_PERCENT");
    return text == nullptr ? 0 : std::strtol(text, nullptr, 10);
}

}  // namespace

extern "C" int clock_gettime(clockid_t clock, timespec* time) noexcept {
    static const auto read_clock = reinterpret_cast<int (*)(clockid_t, timespec*)>(dlsym(RTLD_NEXT, "clock_gettime"));
    static const long percent = percent_to_add();
    thread_local std::optional<std::chrono::nanoseconds> last_reading;

    const int result = read_clock(clock, time);
    if (result != 0 || clock != CLOCK_THREAD_CPUTIME_ID) return result;

    const std::chrono::nanoseconds now = since_start(*time);
    const std::chrono::nanoseconds until = now + (now - last_reading.value_or(now)) * percent / 100;
    while (since_start(*time) < until) read_clock(clock, time);
    last_reading = since_start(*time);
    return result;
}
