#pragma once

#include <chrono>

namespace farplane::inline system {

// Time is an argument: only a program's main loop reads the clock, so tests can step one of their own.
using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Duration = Clock::duration;

// CPU time that the calling thread has used.
[[nodiscard]] Duration thread_cpu_time();

}  // namespace farplane::inline system
