#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shared/replay/record.hpp"
#include "shared/replay/replay_summary.hpp"
#include "shared/sight/sight.hpp"

namespace farplane::sim {
struct Content;
}  // namespace farplane::sim

namespace farplane::replay {}

namespace farplane::replay {

inline constexpr std::size_t max_tick_lines = 256;

// The part of a contact that seldom changes.
struct Identity {
    EntityId id = EntityId::none;
    sim::ContactKind kind{};
    std::uint8_t type = 0;
    Team team = Team::none;
    std::uint8_t life = 0;
    sight::ContactFlags flags;

    friend bool operator==(const Identity&, const Identity&) = default;
};

struct RosterChange {
    ShipId ship{};
    sight::RosterEntry entry;
};

// What changed since the tick before, apart from motion. A chunk's first tick is compared with an empty world.
struct TickDelta {
    std::int32_t ticks_skipped = 0;
    std::optional<sim::RoundStatus> round;
    std::size_t roster_size = 0;
    std::vector<RosterChange> roster;
    std::vector<EntityId> gone;
    std::vector<Identity> changed;  // or new
    std::vector<sim::Event> events;
    std::vector<sight::ChatLine> chat;
    std::vector<sim::ObjectiveId> objectives_gone;
    std::vector<sim::Objective> objectives_changed;    // or new
    std::optional<std::vector<sim::RadioLine>> radio;  // the whole log
};

void write_tick_delta(RecordWriter& writer, const TickDelta& delta, const sim::Content& content);
void read_tick_delta(RecordReader& reader, TickDelta& delta, const sim::Content& content);

// Brings a list that is sorted by id up to date.
void apply_objective_changes(const TickDelta& delta, std::vector<sim::Objective>& objectives);

// A copy of a chunk's kills, so that a timeline need not unpack the chunk. Times count from the chunk's start.
[[nodiscard]] Bytes write_kills(const std::vector<ReplayKill>& kills);
[[nodiscard]] std::vector<ReplayKill> read_kills(const Bytes& record, Format format);

// A replay's own time counts its ticks, so it has no gaps where the server stood idle.
[[nodiscard]] constexpr Duration time_of(Ticks ticks) { return std::chrono::ceil<Duration>(ticks); }
[[nodiscard]] constexpr Ticks ticks_in(Duration time) { return std::chrono::floor<Ticks>(time); }

}  // namespace farplane::replay
