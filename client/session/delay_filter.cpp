#include "client/session/delay_filter.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace farplane {
namespace {

constexpr Duration jump_distance = std::chrono::milliseconds(150);
constexpr std::size_t samples_to_believe_a_step = 6;

// Too little delay loses inputs and too much only feels slow, so it grows faster than it shrinks.
constexpr int rise_divisor = 8;
constexpr int fall_divisor = 32;

// The largest of a few samples, and the third largest of a full window.
Duration high_sample(std::span<const Duration> samples) {
    std::array<Duration, 3> largest{Duration::min(), Duration::min(), Duration::min()};
    for (Duration sample : samples) {
        if (sample <= largest.back()) continue;
        for (Duration& held : largest) {
            if (sample > held) std::swap(sample, held);
        }
    }
    return largest[std::min(samples.size() / 20, largest.size() - 1)];
}

}  // namespace

void DelayFilter::add(Duration sample) {
    // A new route, or a server that stalled: what came before no longer says anything.
    far_below_ = !empty() && sample < goal_ - jump_distance ? far_below_ + 1 : 0;
    if (far_below_ == samples_to_believe_a_step) count_ = far_below_ = 0;

    const Duration replaced = std::exchange(samples_[count_++ % window], sample);
    if (count_ > window && sample < goal_ && replaced < goal_) return;
    goal_ = high_sample(std::span(samples_).first(std::min(count_, window)));
}

bool DelayFilter::advance(Duration elapsed, Duration margin) {
    const Duration error = goal_ + margin - delay_;
    const bool jump = !std::exchange(started_, true) || std::chrono::abs(error) > jump_distance;
    delay_ += jump ? error : std::clamp(error, -elapsed / fall_divisor, elapsed / rise_divisor);
    return jump;
}

}  // namespace farplane
