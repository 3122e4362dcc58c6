#include "server/match/snapshots/snapshot_pacer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "shared/net/transport.hpp"

namespace farplane::match {
namespace {

using namespace std::chrono_literals;

// When nothing has been acknowledged for this long, the link is down or choked, and more would only wait in its queue.
constexpr Duration longest_wait_for_progress = 500ms;
constexpr Duration keep_alive_interval = 200ms;

// The detail changes by this much for a snapshot that is twice, or none of, what the link allows.
constexpr double detail_step = 0.03;

// Less would not hold a snapshot's head and the nearest ships.
constexpr std::size_t least_room = 320;

std::uint16_t low_milliseconds(Time time) { return static_cast<std::uint16_t>(time.time_since_epoch() / 1ms); }

std::int16_t difference(std::uint16_t later, std::uint16_t earlier) {
    return static_cast<std::int16_t>(later - earlier);
}

}  // namespace

// On a link that is known to be slow it starts with the least, which leaves room for the roster.
SnapshotPacer::SnapshotPacer(std::optional<net::ByteRate> known_limit)
    : detail_(known_limit ? 0 : 1), rate_(known_limit) {}

void SnapshotPacer::acknowledge(protocol::SnapshotAcks acks, std::uint16_t stamp, Time now) {
    for (; settled_count_ != sent_count_; ++settled_count_) {
        const Sent& sent = sent_[settled_count_ % sent_.size()];
        const int steps_back = difference(acks.newest, sent.tick) / protocol::snapshot_interval.count();
        if (steps_back < 0) return;

        // One from before the acknowledgement's bits has most likely arrived, with its own acknowledgement lost.
        constexpr int bits = std::numeric_limits<decltype(acks.earlier)>::digits;
        const bool lost = steps_back > 0 && steps_back <= bits && (acks.earlier >> (steps_back - 1) & 1) == 0;
        if (lost) {
            rate_.count_lost();
            continue;
        }
        rate_.count_delivered(sent.wire_bytes);
        if (steps_back > 0) continue;

        // From this clock to the client's, so it leaves out the way back, and any wait for this server to read it.
        const auto delay = static_cast<std::uint16_t>(stamp - sent.milliseconds);
        if (!first_delay_) first_delay_ = delay;
        const Duration age = 1ms * static_cast<std::uint16_t>(low_milliseconds(now) - sent.milliseconds);
        rate_.observe_delay(now - age, 1ms * difference(delay, *first_delay_));
        last_progress_ = now;
    }
}

bool SnapshotPacer::may_send(Time now, Ticks interval) {
    interval_ = interval;
    const std::optional<double> allowed = bytes_per_turn();
    message_credit_ = allowed ? std::min(message_credit_ + *allowed / 3, *allowed) : 0;
    if (!allowed) detail_ = std::min(detail_ + detail_step, 1.0);

    const bool unanswered =
        last_progress_ && settled_count_ != sent_count_ && now - *last_progress_ > longest_wait_for_progress;
    const bool within_limit = rate_.may_send(now);
    if (within_limit && (!unanswered || now - last_sent_ >= keep_alive_interval)) return true;

    constexpr int enough_to_arrive = 60;
    ++withheld_;
    snapshots_to_show_withheld_ = enough_to_arrive;
    return false;
}

void SnapshotPacer::count_message(std::size_t wire_bytes) {
    message_bytes_ += wire_bytes;
    if (rate_.limit()) message_credit_ -= static_cast<double>(wire_bytes);
}

void SnapshotPacer::count_snapshot(Tick tick, std::size_t wire_bytes, Time now) {
    const std::size_t total = wire_bytes + std::exchange(message_bytes_, 0);
    rate_.count_sent(total);
    adjust_detail(total);

    if (sent_count_ - settled_count_ == sent_.size()) ++settled_count_;
    sent_[sent_count_++ % sent_.size()] = {protocol::low_bits_of(tick), low_milliseconds(now),
                                           static_cast<std::uint16_t>(total)};
    last_sent_ = now;
    if (snapshots_to_show_withheld_ > 0) --snapshots_to_show_withheld_;
}

// It aims a little under the limit, so that an ordinary large snapshot does not cost the next its turn.
void SnapshotPacer::adjust_detail(std::size_t wire_bytes) {
    // Over a few snapshots, since only some have a slice in them.
    constexpr double smoothing = 4;
    usual_bytes_ += (static_cast<double>(wire_bytes) - usual_bytes_) / smoothing;
    const std::optional<double> allowed = bytes_per_turn();
    if (!allowed) return;
    constexpr double aim = 0.93;
    const double spare = aim - usual_bytes_ / *allowed;
    detail_ = std::clamp(detail_ + detail_step * std::max(spare, -2.0), 0.0, 1.0);
}

std::optional<double> SnapshotPacer::bytes_per_turn() const {
    if (!rate_.limit()) return std::nullopt;
    return *rate_.limit() * std::chrono::duration<double>(interval_).count();
}

std::optional<std::uint16_t> SnapshotPacer::limit_to_show() const {
    if (!rate_.limit() || detail_ == 1) return std::nullopt;
    return static_cast<std::uint16_t>(std::min<double>(*rate_.limit() / net::kbit_per_second(1), UINT16_MAX));
}

std::optional<std::uint16_t> SnapshotPacer::withheld_to_show() const {
    return snapshots_to_show_withheld_ > 0 ? std::optional(withheld_) : std::nullopt;
}

SnapshotAllowance SnapshotPacer::allowance() const {
    const std::optional<double> allowed = bytes_per_turn();
    if (!allowed) return {detail_, net::max_state_bytes};

    constexpr double least_distant_share = 0.12;
    constexpr double most_distant_share = 0.6;
    return {detail_, std::clamp(static_cast<std::size_t>(*allowed * 3 / 2), least_room, net::max_state_bytes),
            *allowed * std::lerp(least_distant_share, most_distant_share, detail_)};
}

}  // namespace farplane::match
