#include "shared/net/emulation/link_model.hpp"

#include <algorithm>

namespace farplane::net {
namespace {

using namespace std::chrono_literals;

// Longer than the gap between two snapshots, so that a held one is always passed.
constexpr Duration least_hold = 35ms;
constexpr Duration most_hold = 100ms;

}  // namespace

std::span<const Time> LinkModel::carry(std::size_t wire_bytes, Time now) {
    const bool too_large = conditions_.max_datagram != 0 && wire_bytes > conditions_.max_datagram;
    const std::optional<Time> sent = too_large ? std::nullopt : pass_bottleneck(wire_bytes, now);
    if (!sent || loses()) return {};

    const Duration delay = conditions_.latency / 2 + between(-conditions_.jitter, conditions_.jitter);
    last_arrival_ = std::max({last_arrival_, *sent, *sent + delay});
    const std::size_t copies = chance(conditions_.duplicate) ? 2 : 1;
    for (std::size_t i = 0; i < copies; ++i) {
        arrivals_[i] = last_arrival_ + (chance(conditions_.reorder) ? between(least_hold, most_hold) : Duration{});
    }
    return std::span(arrivals_).first(copies);
}

// When its last bit has left the queue. Nothing if the queue is full.
std::optional<Time> LinkModel::pass_bottleneck(std::size_t wire_bytes, Time now) {
    if (conditions_.bandwidth == 0) return now;
    if (busy_until_ - now > conditions_.queue) return std::nullopt;
    const std::chrono::duration<double> sending(8.0 * static_cast<double>(wire_bytes) /
                                                static_cast<double>(conditions_.bandwidth));
    busy_until_ = std::max(busy_until_, now) + std::chrono::round<Duration>(sending);
    return busy_until_;
}

// Gilbert's two states: runs end at a rate of 1 / burst, and start as often as keeps the mean at `loss`.
bool LinkModel::loses() {
    const double loss = conditions_.loss;
    const double ending = 1 / conditions_.burst;
    if (loss == 0 || ending >= 1 - loss) return lost_last_ = chance(loss);
    return lost_last_ = lost_last_ ? !chance(ending) : chance(ending * loss / (1 - loss));
}

bool LinkModel::chance(double share) { return static_cast<double>(random_.next() >> 11) * 0x1p-53 < share; }

Duration LinkModel::between(Duration low, Duration high) {
    const auto count = static_cast<std::uint64_t>((high - low).count()) + 1;
    return low + Duration(static_cast<Duration::rep>(random_.next() % count));
}

}  // namespace farplane::net
