#include "client/session/delay_filter.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace farplane::session {
namespace {

constexpr Duration jump_distance = std::chrono::milliseconds(150);
constexpr std::size_t samples_to_believe_a_step = 6;

// Too little delay loses inputs, while too much only feels slow. So the delay may grow by an eighth of the time that
// passes, but shrink only by a thirty-second.
constexpr int rise_divisor = 8;
constexpr int fall_divisor = 32;

// One sample in this many may be above the estimate.
constexpr std::size_t samples_per_outlier = 20;

// About the 95th percentile: the largest of a few samples, and the third largest of a full window.
Duration high_sample(std::span<const Duration> samples) {
    std::array<Duration, 3> largest{Duration::min(), Duration::min(), Duration::min()};
    for (Duration sample : samples) {
        if (sample <= largest.back()) continue;
        for (Duration& held : largest) {
            if (sample > held) std::swap(sample, held);
        }
    }
    const std::size_t outliers = std::min(samples.size() / samples_per_outlier, largest.size() - 1);
    return largest[outliers];
}

}  // namespace

void DelayFilter::add(Duration sample) {
    // When the delay drops for good, as on a new route or after a server's stall, the older samples are thrown away.
    const bool is_far_below = !empty() && sample < target_ - jump_distance;
    far_below_ = is_far_below ? far_below_ + 1 : 0;
    if (far_below_ == samples_to_believe_a_step) {
        count_ = 0;
        far_below_ = 0;
    }

    const Duration replaced = std::exchange(samples_[count_ % window], sample);
    ++count_;
    const bool highest_are_unchanged = count_ > window && sample < target_ && replaced < target_;
    if (highest_are_unchanged) return;
    target_ = high_sample(std::span(samples_).first(std::min(count_, window)));
}

bool DelayFilter::advance(Duration elapsed, Duration margin) {
    const Duration error = target_ + margin - delay_;
    const bool jump = !started_ || std::chrono::abs(error) > jump_distance;
    started_ = true;
    delay_ += jump ? error : std::clamp(error, -elapsed / fall_divisor, elapsed / rise_divisor);
    return jump;
}

}  // namespace farplane::session
