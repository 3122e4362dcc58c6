#include "shared/net/rate_control.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace farplane::net {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

// What counts as a queue: a delay this far above the lowest, for this long. The other end's frame rate alone can make
// it step by two frames, so a link is given the benefit of the doubt until it has queued once.
struct QueueTest {
    Duration least_queue;
    Duration window;
    int jitters;  // how many times the link's jitter is added. On a slow link, most of that is packets' varying sizes.
};
constexpr QueueTest for_an_unlimited_link{85ms, 150ms, 2};
constexpr QueueTest for_a_limited_link{40ms, 50ms, 1};
constexpr Duration most_jitter_allowance = 60ms;

constexpr Duration lowest_delay_period = 10s;
constexpr Duration rate_window = 300ms;

// The limit leaves this much of the capacity in use, less whatever it takes to drain the queue within a second.
constexpr double usual_share = 0.92;
constexpr double least_share = 0.3;
constexpr Duration drain_time = 1s;

// Below the first rate the game is hardly playable, so only a long queue is believed to call for it.
constexpr ByteRate least_playable_rate = kbit_per_second(48);
constexpr Duration long_queue = 150ms;
constexpr ByteRate least_rate = kbit_per_second(12);

// Near the last capacity the limit grows slowly. Once well more than that is arriving, the figure is out of date.
constexpr double slow_growth = 1.06;  // each second
constexpr double fast_growth = 2.5;
constexpr double out_of_date_factor = 1.15;
constexpr double most_untried_factor = 1.3;  // how far the limit may race ahead of what is really sent
constexpr double well_used_share = 0.82;
constexpr ByteRate as_good_as_unlimited = kbit_per_second(1000);

constexpr Duration longest_burst = 50ms;

constexpr int packets_per_loss_verdict = 30;
constexpr double heavy_loss = 0.2;

}  // namespace

RateControl::RateControl(std::optional<ByteRate> known_limit)
    : limit_(known_limit), capacity_(known_limit.value_or(0)) {}

bool RateControl::may_send(Time now) {
    const Duration elapsed = std::min<Duration>(now - std::exchange(credited_, now), 1s);
    if (!limit_) return true;
    credit_ = std::min(credit_ + *limit_ * Seconds(elapsed).count(), *limit_ * Seconds(longest_burst).count());
    return credit_ >= 0;
}

void RateControl::count_sent(std::size_t bytes) { credit_ = limit_ ? credit_ - static_cast<double>(bytes) : 0; }

void RateControl::count_delivered(std::size_t bytes) {
    delivered_ += bytes;
    if (++packets_judged_ >= packets_per_loss_verdict) judge_loss();
}

void RateControl::count_lost() {
    ++packets_judged_;
    ++packets_lost_;
}

void RateControl::observe_delay(Time sent, Duration delay) {
    const Sample previous = sample_count_ > 0 ? sample(0) : Sample{sent, delay};
    samples_[sample_count_++ % samples_.size()] = {sent, delay, delivered_};
    track_lowest_delay(sample(0));

    const Duration change = std::min(std::chrono::abs(delay - previous.delay), most_jitter_allowance);
    constexpr int jitter_smoothing = 32;
    if (!congestion_) jitter_ += (change - jitter_) / jitter_smoothing;
    const QueueTest test = limit_ ? for_a_limited_link : for_an_unlimited_link;
    const Duration threshold = test.least_queue + std::min(test.jitters * jitter_, most_jitter_allowance);

    const Duration queue = recent_queue(test.window);
    if (queue > threshold) {
        back_off(queue);
    } else if (std::exchange(congestion_, std::nullopt) && limit_) {
        limit_ = std::max({*limit_, capacity_ * usual_share, least_playable_rate});
    } else if (limit_) {
        probe(sent - previous.sent);
    }
}

// Over the last 10 to 20 s, so that clocks that drift apart do no harm.
void RateControl::track_lowest_delay(const Sample& newest) {
    if (newest.sent - period_began_ > lowest_delay_period) {
        period_began_ = newest.sent;
        lowest_delays_ = {newest.delay, lowest_delays_[0]};
    }
    lowest_delays_[0] = std::min(lowest_delays_[0], newest.delay);
}

std::size_t RateControl::samples_held() const { return std::min(sample_count_, samples_.size()); }

// The least that any recent packet has waited. Jitter delays some packets, but a queue delays them all.
Duration RateControl::recent_queue(Duration window) const {
    Duration least = sample(0).delay;
    for (std::size_t age = 1; age < samples_held(); ++age) {
        least = std::min(least, sample(age).delay);
        if (sample(0).arrived() - sample(age).arrived() >= window) break;
    }
    return least - std::ranges::min(lowest_delays_);
}

std::optional<ByteRate> RateControl::delivery_rate(Duration window) const {
    const auto span_back_to = [&](std::size_t age) { return sample(0).arrived() - sample(age).arrived(); };
    if (samples_held() < 2) return std::nullopt;
    std::size_t age = 1;
    while (age + 1 < samples_held() && span_back_to(age) < window) ++age;
    if (span_back_to(age) <= Duration{}) return std::nullopt;
    return static_cast<double>(sample(0).delivered - sample(age).delivered) / Seconds(span_back_to(age)).count();
}

void RateControl::back_off(Duration queue) {
    // What has been sent since the newest packet was sent under the old limit.
    constexpr Duration way_back = 150ms;
    if (!congestion_) {
        congestion_ = Congestion{.limit_before = limit_, .judged_from = sample(0).sent + queue + way_back};
    }

    if (queue_is_not_ours(queue)) {
        const Duration new_lowest = std::ranges::min(lowest_delays_) + queue;
        lowest_delays_ = {new_lowest, new_lowest};
        limit_ = congestion_->limit_before;
        congestion_.reset();
    } else if (const std::optional<ByteRate> rate = delivery_rate(rate_window)) {
        // Near the end of a queue the link has idle moments, which a longer look evens out.
        capacity_ = std::max(*rate, std::min(delivery_rate(Duration::max()).value_or(0), *rate * out_of_date_factor));
        const double share = std::max(usual_share - Seconds(queue) / drain_time, least_share);
        limit_ = std::max(*rate * share, queue > long_queue ? least_rate : least_playable_rate);
    }
}

// A longer route, or someone else's download, looks like a queue, but stays the same when less is sent.
bool RateControl::queue_is_not_ours(Duration queue) {
    constexpr Duration trial = 1s;
    constexpr Duration noticeable = 30ms;
    Congestion& congestion = *congestion_;
    const Time sent = sample(0).sent;
    if (sent < congestion.judged_from) return false;

    if (!congestion.queue_then || std::chrono::abs(queue - *congestion.queue_then) > noticeable) {
        congestion.queue_then = queue;
        congestion.judged_from = sent;
    }
    return sent - congestion.judged_from >= trial;
}

void RateControl::probe(Duration elapsed) {
    const ByteRate delivered = delivery_rate(rate_window).value_or(0);

    // Just above the capacity, a limit that rose through a quiet spell would let the next burst fill the queue.
    const bool is_just_above_capacity = *limit_ > capacity_ && *limit_ < capacity_ * most_untried_factor;
    if (is_just_above_capacity && delivered < *limit_ * well_used_share) return;

    const bool past_capacity = std::min(*limit_, delivered) > capacity_ * out_of_date_factor;
    const bool being_used = *limit_ < delivered * most_untried_factor;
    const double growth = past_capacity && being_used ? fast_growth : slow_growth;
    constexpr Duration longest_step = 150ms;
    *limit_ *= std::pow(growth, Seconds(std::min(elapsed, longest_step)).count());
    if (*limit_ > as_good_as_unlimited) limit_.reset();
}

// For a link that drops what it cannot carry, without queueing it first.
void RateControl::judge_loss() {
    std::shift_right(losses_.begin(), losses_.end(), 1);
    losses_.front() = static_cast<double>(packets_lost_) / packets_judged_;
    packets_lost_ = packets_judged_ = 0;

    // Or a link that was noisy once would never be believed again.
    constexpr double forgetting = 0.98;
    random_loss_ *= forgetting;

    if (loss_trial_) return judge_loss_trial();
    const double lasting_loss = std::ranges::min(losses_);
    const std::optional<ByteRate> rate = delivery_rate(rate_window);
    if (lasting_loss <= random_loss_ + heavy_loss || !rate) return;
    capacity_ = *rate;
    limit_ = std::max(capacity_ * usual_share, least_playable_rate);
    loss_trial_ = LossTrial{.loss_before = lasting_loss};
}

// The first verdict after the limit was set is left out, since some of its packets were sent before.
void RateControl::judge_loss_trial() {
    if (++loss_trial_->verdicts < losses_.size()) return;
    const double loss_since = (losses_[0] + losses_[1]) / 2;
    if (loss_since > loss_trial_->loss_before / 2) {
        random_loss_ = std::max(loss_since, loss_trial_->loss_before);
        if (!congestion_) limit_.reset();
    }
    loss_trial_.reset();
}

}  // namespace farplane::net
