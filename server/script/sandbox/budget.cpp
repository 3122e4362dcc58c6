#include "server/script/sandbox/budget.hpp"

#include <algorithm>

namespace farplane::script {
namespace {

// Reading the clock takes about as long as a hundred instructions.
constexpr std::int64_t instructions_between_clock_reads = 1000;

constexpr std::size_t bytes_per_instruction = 16;
constexpr std::size_t string_header_bytes = 32;

// Lua answers a refusal by collecting all of its garbage and asking again.
constexpr std::int64_t instructions_per_refusal = 200'000;

}  // namespace

void Budget::top_up_for_tick() {
    paid_events_ = 0;
    grant(each_tick);
}

void Budget::top_up_for_event() {
    if (paid_events_ == most_paid_events) return;
    ++paid_events_;
    grant(each_event);
}

void Budget::grant(Allowance allowance) {
    left_.instructions = std::min(left_.instructions + allowance.instructions, most.instructions);
    left_.cpu_time = std::min(left_.cpu_time + allowance.cpu_time, most.cpu_time);
}

void Budget::start_clock() { clock_read_ = clock_(); }
void Budget::stop_clock() { count_cpu_time(); }

void Budget::count_cpu_time() {
    const Duration now = clock_();
    left_.cpu_time -= now - std::exchange(clock_read_, now);
    spent_since_clock_read_ = 0;
}

bool Budget::spend(std::int64_t instructions) {
    if (is_spent()) return false;
    left_.instructions -= instructions;
    spent_since_clock_read_ += instructions;
    if (spent_since_clock_read_ >= instructions_between_clock_reads) count_cpu_time();

    if (left_.instructions < 0) {
        work_problem_ = "the script ran too many instructions: look for a loop that never ends";
    } else if (left_.cpu_time < Duration{}) {
        work_problem_ = "the script used too much CPU time";
    }
    return !is_spent();
}

bool Budget::resize(std::size_t old_bytes, std::size_t new_bytes, bool is_string) {
    if (new_bytes <= old_bytes) {
        memory_ -= old_bytes - new_bytes;
        return true;
    }
    const std::size_t growth = new_bytes - old_bytes;
    const bool is_too_long = is_string && new_bytes > max_string_bytes + string_header_bytes;
    if (is_too_long || growth > max_memory - memory_) {
        memory_problem_ = is_too_long ? "a string is longer than 4 KiB" : "the script needs more than 16 MiB of memory";
        left_.instructions -= instructions_per_refusal;
        spent_since_clock_read_ += instructions_per_refusal;
        return false;
    }
    memory_ += growth;
    left_.instructions -= static_cast<std::int64_t>(growth / bytes_per_instruction);
    return true;
}

}  // namespace farplane::script
