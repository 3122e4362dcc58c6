#include "shared/protocol/snapshot_head.hpp"

#include "shared/protocol/game_fields.hpp"

namespace farplane::protocol {
namespace {

struct EventBefore {
    sim::Event& event;
    Tick snapshot;

    template <typename Archive>
    void serialize(Archive& archive) {
        auto& [tick, kind, actor, subject, weapon, by_weapon, shielded, position, server_only_damage] = event;
        Ticks age = std::min(snapshot - tick, SnapshotHead::max_event_age);
        archive(ranged<0, SnapshotHead::max_event_age.count()>(age), enumerated(kind), entity(actor), entity(subject),
                by_weapon, shielded, rough<1>(position));
        if (by_weapon) archive(ranged<0, sim::max_weapons - 1>(weapon));
        if constexpr (Archive::reading) tick = snapshot - age;
    }
};

}  // namespace

void serialize(BitArchive auto& archive, Echo& echo) { archive(echo.stamp, small(echo.held)); }

void serialize(BitArchive auto& archive, OwnState& own) {
    bool is_whole = std::holds_alternative<sim::Flight>(own.flight);
    archive(is_whole);
    if (is_whole) {
        if (!std::holds_alternative<sim::Flight>(own.flight)) own.flight = sim::Flight{};
        archive(std::get<sim::Flight>(own.flight));
    } else {
        archive(ranged<0, UINT16_MAX>(std::get<FlightHash>(own.flight)));
    }

    bool has_input = own.newest_input.has_value();
    archive(maybe(own.status), has_input);
    if (has_input) archive(small(own.newest_input ? *own.newest_input : own.newest_input.emplace()));
}

void serialize(BitArchive auto& archive, SnapshotHead& head) {
    archive(head.round, head.tick.raw, ranged<0, SnapshotHead::max_tick_cost.count()>(head.tick_cost),
            enumerated(head.shedding), ranged<0, SnapshotHead::loss_steps>(head.input_loss),
            maybe(head.link_limit_kbit), maybe(head.withheld), maybe(head.echo), maybe(head.own), maybe(head.wing));
    const auto before_snapshot = [&](sim::Event& event) { return EventBefore{event, head.tick}; };
    archive(bounded<SnapshotHead::max_events>(head.events, before_snapshot),
            bounded<SnapshotHead::max_passing_events>(head.passing_events, before_snapshot));
    if (!head.events.empty()) archive(head.first_event);
}

FlightHash hash_of(const sim::Flight& flight) {
    const auto& [pose, velocity, spin, boost_left, gun_energy, gun_cooldown, cruise_charge, shots_fired, boosting,
                 cruising, frozen_for] = flight;
    const auto& [position, turn] = pose;
    constexpr std::uint32_t multiplier = 0x9E37'79B1;  // odd, so that no bit is lost
    std::uint32_t hash = 0;
    const auto mix = [&hash](auto... values) {
        ((hash = (hash + static_cast<std::uint32_t>(values)) * multiplier), ...);
    };
    mix(position.x.raw, position.y.raw, position.z.raw, turn.w.raw, turn.x.raw, turn.y.raw, turn.z.raw);
    mix(velocity.x.raw, velocity.y.raw, velocity.z.raw, spin.pitch.raw, spin.yaw.raw, spin.roll.raw);
    mix(boost_left.raw, gun_energy.raw, gun_cooldown, cruise_charge, shots_fired, boosting, cruising, frozen_for);
    return static_cast<FlightHash>(hash >> 16);
}

// Cereal takes several calls to reach each field, and these run for every snapshot.
[[gnu::flatten]] void write_head(BitWriter& bits, const SnapshotHead& head) { WriteArchive{bits}(head); }

[[gnu::flatten]] void read_head(BitReader& bits, SnapshotHead& head) { ReadArchive{bits}(head); }

}  // namespace farplane::protocol
