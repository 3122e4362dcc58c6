#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

#include "shared/math/fixed.hpp"
#include "shared/sim/ids.hpp"
#include "shared/sim/job.hpp"
#include "shared/sim/tick.hpp"

namespace farplane::match {

// Tells apart those who take part in one round. Unlike a ShipId it is never given to a second player, and it stays
// with someone who leaves and comes back.
enum class ParticipantId : std::uint32_t { none };

// A sum of damage, which soon outgrows a Fixed.
class DamageTotal {
public:
    void add(Fixed damage) { raw_ += damage.raw; }

    // In whole points of shield and hull.
    [[nodiscard]] std::int64_t points() const { return raw_ >> Fixed::fraction_bits; }

private:
    std::int64_t raw_ = 0;
};

// What one player has done in a round's play, beyond their sim::Score. A warm-up counts for nothing.
struct PlayerStats {
    ParticipantId id = ParticipantId::none;
    std::int32_t assists = 0;  // enemies that they hurt shortly before someone else destroyed them
    std::int32_t streak = 0;   // kills since their last death
    std::int32_t best_streak = 0;
    std::uint32_t shots = 0;   // from their guns
    std::uint32_t hits = 0;    // of those
    DamageTotal damage_dealt;  // to enemies and their objectives
    DamageTotal damage_taken;
    sim::Earnings earnings;                               // their points, by the job that paid them
    std::array<Ticks, sim::max_classes> time_by_class{};  // with the wait to respawn, but not while their link is down

    [[nodiscard]] Ticks time_played() const {
        return std::accumulate(time_by_class.begin(), time_by_class.end(), Ticks{});
    }

    [[nodiscard]] ClassId most_flown() const {
        return static_cast<ClassId>(std::ranges::max_element(time_by_class) - time_by_class.begin());
    }
};

// One player destroyed an enemy.
struct Kill {
    ParticipantId killer{};
    ParticipantId victim{};
};

}  // namespace farplane::match
