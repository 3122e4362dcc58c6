#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "server/match/stats/player_stats.hpp"
#include "shared/sim/event.hpp"

namespace farplane::sim {
struct World;
}  // namespace farplane::sim

namespace farplane::match {

// Keeps the PlayerStats of every ship in the world.
//
// A tick costs only as much as it has events. What changes without an event, which is time, a gun's counters and
// earnings, is not followed from tick to tick: the tracker notes where each stood, and takes the difference when it is
// needed.
class StatsTracker {
public:
    // Past it, kills are still counted, but not listed.
    static constexpr std::size_t max_listed_kills = 1'000'000;

    explicit StatsTracker(const sim::World& world) : world_(world) {}

    // The world is a new one. Every ship in it starts from nothing.
    void begin_round();

    // After a ship is added to the world. `earlier` is what its player had done in this round before.
    void add_ship(ShipId ship, const PlayerStats& earlier = {});

    // Before a ship is parked. Its stats stand still from then on.
    void park_ship(ShipId ship);

    // After each step of the world.
    void record_step();

    // Of a ship that is present or parked.
    [[nodiscard]] PlayerStats stats_of(ShipId ship) const;

    // In the order in which they happened.
    [[nodiscard]] std::span<const Kill> kills() const { return kills_; }

private:
    // Where the clock and a ship's counters stood when they were last added to its stats.
    struct Mark {
        Ticks time{};
        std::uint32_t shots = 0;
        std::uint32_t hits = 0;
        sim::Earnings earnings;
    };

    struct Slot {
        PlayerStats stats;
        std::optional<Mark> mark;  // none while the ship is parked
    };

    [[nodiscard]] Mark mark_of(ShipId ship) const;
    [[nodiscard]] bool are_enemies(ShipId a, ShipId b) const;
    void record_hit(const sim::Event& hit);
    void record_kill(const sim::Event& kill);

    const sim::World& world_;
    std::vector<Slot> slots_;  // by ShipId
    std::vector<Kill> kills_;
    std::uint32_t participants_ = 0;
    Ticks play_time_{};  // the clock of everything here, which runs only during play
    bool was_playing_ = false;
};

}  // namespace farplane::match
