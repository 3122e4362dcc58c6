#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "shared/math/random.hpp"
#include "shared/system/clock.hpp"

namespace farplane::net {

// What a bad link does to whole datagrams. Shares run from 0 to 1, and apply in each direction.
struct LinkConditions {
    Duration latency{};  // Round trip.
    Duration jitter{};   // Each way takes up to this much more or less, without changing the order.
    double loss = 0;
    double burst = 1;  // The mean length of a run of lost datagrams. At 1 or less, losses are independent.
    double duplicate = 0;
    double reorder = 0;            // The share held back long enough for later ones to pass.
    std::size_t max_datagram = 0;  // Larger ones, UDP and IP headers included, vanish. 0 is no limit.
    std::uint64_t bandwidth = 0;   // Bits a second, headers included. 0 is no limit.
    Duration queue = std::chrono::milliseconds(250);  // The longest that a datagram waits for it before it is lost.

    friend bool operator==(const LinkConditions&, const LinkConditions&) = default;
};

inline constexpr LinkConditions dead_link{.loss = 1};

// One of the conditions, as a flag (--NAME VALUE) or a key in a file.
struct LinkSetting {
    std::string_view name;
    std::string_view example;
    std::string_view help;
    void (*set)(LinkConditions& conditions, std::string_view value);  // Throws BadInput, without naming the flag.
};

[[nodiscard]] std::span<const LinkSetting> link_settings();

// One direction of a link. The same seed and datagrams give the same fates.
class LinkModel {
public:
    LinkModel(const LinkConditions& conditions, std::uint64_t seed) : conditions_(conditions), random_(seed) {}

    void set_conditions(const LinkConditions& conditions) { conditions_ = conditions; }

    // When each copy of a datagram arrives: there are none, one or two. Valid until the next call.
    [[nodiscard]] std::span<const Time> carry(std::size_t wire_bytes, Time now);

private:
    std::optional<Time> pass_bottleneck(std::size_t wire_bytes, Time now);
    bool loses();
    bool chance(double share);
    Duration between(Duration low, Duration high);

    LinkConditions conditions_;
    Random random_;
    bool lost_last_ = false;
    Time busy_until_;
    Time last_arrival_;
    std::array<Time, 2> arrivals_{};
};

}  // namespace farplane::net
