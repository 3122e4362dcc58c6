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
        Ticks age = snapshot - tick;
        archive(ranged<0, SnapshotHead::max_event_age.count()>(age), enumerated(kind), entity(actor), entity(subject),
                by_weapon, shielded, rough<1>(position));
        if (by_weapon) archive(ranged<0, sim::max_weapons - 1>(weapon));
        if constexpr (Archive::reading) tick = snapshot - age;
    }
};

}  // namespace

void serialize(BitArchive auto& archive, Echo& echo) { archive(echo.stamp, small(echo.held)); }

void serialize(BitArchive auto& archive, OwnState& own) {
    bool has_input = own.newest_input.has_value();
    archive(own.flight, own.status, has_input);
    if (has_input) archive(small(own.newest_input ? *own.newest_input : own.newest_input.emplace()));
}

void serialize(BitArchive auto& archive, SnapshotHead& head) {
    archive(head.round, head.tick.raw, ranged<0, SnapshotHead::max_tick_cost.count()>(head.tick_cost),
            ranged<0, SnapshotHead::loss_steps>(head.input_loss), maybe(head.link_limit_kbit), maybe(head.withheld),
            maybe(head.echo), maybe(head.own));
    archive(bounded<SnapshotHead::max_events>(head.events,
                                              [&](sim::Event& event) { return EventBefore{event, head.tick}; }));
    if (!head.events.empty()) archive(head.first_event);
}

void write_head(BitWriter& bits, const SnapshotHead& head) { WriteArchive{bits}(head); }

void read_head(BitReader& bits, SnapshotHead& head) { ReadArchive{bits}(head); }

}  // namespace farplane::protocol
