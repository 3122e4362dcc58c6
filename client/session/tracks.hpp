#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "client/session/match_clock.hpp"
#include "shared/protocol/update_list.hpp"

namespace farplane {

// What a client has heard of each other entity: the baselines that the server may refer to, and the path between them.
class Tracks {
public:
    Tracks() : places_(max_entities, no_place) {}

    [[nodiscard]] const WireContact* baseline(EntityId id, Tick tick) const;

    // Ticks only rise. What lies before `drawn`, and before the update's baseline, may be forgotten.
    void add(const Update& update, Tick tick, Tick drawn);

    // Ends an entity at the tick of its death, which a distant one's updates would tell too late.
    void bury(EntityId id, Tick tick);

    // Forgets the entities that are too old to be drawn or to be baselines.
    void sweep(Tick newest);
    void clear();

    // Ascending.
    [[nodiscard]] const std::vector<EntityId>& ids() const { return ids_; }

    // `lookahead` is how early updates are known to arrive.
    [[nodiscard]] std::optional<Contact> contact_at(EntityId id, Moment moment, Ticks lookahead) const;

private:
    struct Sample {
        Tick tick;
        WireContact contact;
    };

    struct Track {
        std::vector<Sample> samples;  // oldest first; never empty
        std::optional<Tick> fades_in_from;
        std::optional<Tick> buried;
    };

    static constexpr std::uint16_t no_place = 0xFFFF;

    [[nodiscard]] const Track* find(EntityId id) const;
    [[nodiscard]] Track& find_or_add(EntityId id);

    std::vector<std::uint16_t> places_;  // by EntityId: where in tracks_
    std::vector<Track> tracks_;
    std::vector<EntityId> ids_;
};

}  // namespace farplane
