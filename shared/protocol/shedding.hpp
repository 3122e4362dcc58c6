#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "shared/protocol/tier.hpp"

namespace farplane::protocol {

// What a server that is short of CPU gives up, so that it need not skip a tick. Each step includes those before it.
enum class Shedding : std::uint8_t {
    none,
    distant_updates,  // half as many
    half_rate,        // 15 snapshots and input packets a second, and newcomers are turned away
    third_rate,       // 10 a second
    last = third_rate,
};

// For logs and metrics.
inline constexpr std::array<std::string_view, index_of(Shedding::last) + 1> shedding_names{"none", "distant_updates",
                                                                                           "half_rate", "third_rate"};

// The time between a client's snapshots, and between its input packets.
[[nodiscard]] constexpr Ticks packet_interval(Shedding shedding) {
    if (shedding == Shedding::third_rate) return 3 * snapshot_interval;
    if (shedding == Shedding::half_rate) return 2 * snapshot_interval;
    return snapshot_interval;
}

[[nodiscard]] constexpr bool refuses_newcomers(Shedding shedding) { return shedding >= Shedding::half_rate; }

}  // namespace farplane::protocol
