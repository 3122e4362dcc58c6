#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "shared/system/clock.hpp"

namespace farplane::net {

// Bytes a second on the wire, headers included.
using ByteRate = double;

[[nodiscard]] constexpr ByteRate kbit_per_second(double kbit) { return kbit * 1000 / 8; }

// Finds out how much one link carries, and keeps a sender under that.
//
// A link that is given too much queues it, so its delay rises above the lowest that has been seen. While there is such
// a queue the link is busy, and the rate at which bytes arrive is its capacity. The limit is set below that, further
// the longer the queue is, and once the queue is gone it creeps up again to find out whether the link has got better. A
// link that has never queued has no limit. Loss alone says little, so it is believed only when it is heavy, and only if
// sending less cures it.
class RateControl {
public:
    // `known_limit` is from earlier traffic on the same link.
    explicit RateControl(std::optional<ByteRate> known_limit = std::nullopt);

    [[nodiscard]] std::optional<ByteRate> limit() const { return limit_; }

    // Whether what has been sent so far is within the limit. One more packet of any size may then go.
    [[nodiscard]] bool may_send(Time now);
    void count_sent(std::size_t bytes);

    // The fate of each packet, in the order in which they were sent.
    void count_delivered(std::size_t bytes);
    void count_lost();

    // How long the packet that was last counted as delivered took. Only differences matter, so the delay may be one way
    // or both, and may be out by any constant.
    void observe_delay(Time sent, Duration delay);

private:
    struct Sample {
        Time sent;
        Duration delay{};
        std::uint64_t delivered = 0;  // bytes, up to and including this packet

        [[nodiscard]] Time arrived() const { return sent + delay; }
    };

    // A time during which the link has a queue.
    struct Congestion {
        std::optional<ByteRate> limit_before;
        Time judged_from;  // packets sent from here on show whether the queue answers to the limit
        std::optional<Duration> queue_then;
    };

    // A limit that was set because of loss, and has yet to show that it cures it.
    struct LossTrial {
        double loss_before = 0;
        std::size_t verdicts = 0;
    };

    [[nodiscard]] const Sample& sample(std::size_t age) const {
        return samples_[(sample_count_ - 1 - age) % samples_.size()];
    }
    [[nodiscard]] std::size_t samples_held() const;
    [[nodiscard]] Duration recent_queue(Duration window) const;
    [[nodiscard]] std::optional<ByteRate> delivery_rate(Duration window) const;
    void track_lowest_delay(const Sample& newest);
    void back_off(Duration queue);
    bool queue_is_not_ours(Duration queue);
    void probe(Duration elapsed);
    void judge_loss();
    void judge_loss_trial();

    std::optional<ByteRate> limit_;
    ByteRate capacity_ = 0;  // as last measured
    double credit_ = 0;      // bytes
    Time credited_;

    std::uint64_t delivered_ = 0;
    std::size_t sample_count_ = 0;
    std::array<Duration, 2> lowest_delays_{Duration::max(), Duration::max()};  // in this period, and in the last
    Time period_began_;
    Duration jitter_ = std::chrono::milliseconds(30);  // taken to be bad until it has been measured
    std::optional<Congestion> congestion_;

    int packets_judged_ = 0;
    int packets_lost_ = 0;
    std::array<double, 3> losses_{};  // of the last verdicts, newest first
    double random_loss_ = 0;          // what sending less did not cure
    std::optional<LossTrial> loss_trial_;

    std::array<Sample, 16> samples_;
};

}  // namespace farplane::net
