#pragma once

#include <array>
#include <cstdint>

#include "shared/math/index_of.hpp"
#include "shared/sim/tick.hpp"

namespace farplane::protocol {

inline constexpr Ticks snapshot_interval{2};

// How often, and how exactly, a watcher hears of a contact. The first three are chosen for each watcher, by distance.
// The distant tier holds every ship and objective, and is the same for all watchers. In a battle of thousands its ships
// wait for seconds, and stray so far meanwhile that they are sent more coarsely still, as `remote`.
enum class Tier : std::uint8_t { full, reduced, sparse, distant, remote };

// A snapshot has one list of updates for each of these, in this order, and then slices of the distant tier.
inline constexpr std::array listed_tiers{Tier::full, Tier::reduced, Tier::sparse};

// In snapshots. The last two are longer the larger the battle is.
[[nodiscard]] constexpr std::uint32_t period_of(Tier tier) {
    constexpr std::array<std::uint32_t, 5> periods{1, 4, 16, 21, 42};
    return periods[index_of(tier)];
}

// The time between two updates of a contact, while the server sends at its full rate.
[[nodiscard]] constexpr Ticks spacing_of(Tier tier) { return static_cast<int>(period_of(tier)) * snapshot_interval; }

// The number modulo a listed tier's period, which is a power of two.
[[nodiscard]] constexpr std::size_t phase_of(Tier tier, std::size_t number) { return number & (period_of(tier) - 1); }

// How many low bits of a WireContact's values a tier leaves out.
struct Precision {
    int position = 0;
    int velocity = 0;
    int orientation = 0;
};

[[nodiscard]] constexpr Precision precision_of(Tier tier) {
    constexpr std::array<Precision, 5> precisions{{
        {0, 0, 0},   // 1/8 unit, 4 units a second, and about 0.16 degrees
        {3, 1, 3},   // 1 unit, 8 units a second, 1.3 degrees
        {6, 3, 6},   // 8 units, 32 units a second, 10 degrees
        {8, 3, 6},   // 32 units
        {10, 4, 7},  // 128 units, 64 units a second, 20 degrees
    }};
    return precisions[index_of(tier)];
}

}  // namespace farplane::protocol
