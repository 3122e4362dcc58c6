#include "server/status/tick_meter.hpp"

#include <algorithm>
#include <utility>

namespace farplane::status {

void TickHistogram::add(Duration cost) {
    const auto bound = std::ranges::lower_bound(bounds, std::chrono::duration<double>(cost).count());
    ++counts[static_cast<std::size_t>(bound - bounds.begin())];
    total += cost;
}

void TickMeter::begin() {
    began_ = stage_began_ = Clock::now();
    cpu_before_ = thread_cpu_time();
}

void TickMeter::on_stage_done(match::TickStage stage) {
    const Time now = Clock::now();
    costs_.stages[index_of(stage)] += now - std::exchange(stage_began_, now);
}

Duration TickMeter::end(bool ticked) {
    const Duration cpu = thread_cpu_time() - cpu_before_;
    if (ticked) {
        costs_.wall.add(Clock::now() - began_);
        costs_.cpu.add(cpu);
    }
    return cpu;
}

}  // namespace farplane::status
