#include "client/session/tracks.hpp"

#include <algorithm>
#include <ranges>

namespace farplane::session {

Track& Tracks::track_of(EntityId id) {
    std::vector<Track>& tracks = ship_of(id) ? ships_ : objects_;
    const std::size_t index = ship_of(id) ? index_of(id) : index_of(id) - sim::max_ships;
    if (index >= tracks.size()) tracks.resize(index + 1);
    return tracks[index];
}

void Tracks::add(const SnapshotHistory::Lists& lists, Tick tick, Ticks packet_interval) {
    for (const protocol::Tier tier : protocol::listed_tiers) {
        for (const protocol::WireContact& contact : lists[index_of(tier)]) {
            track_of(contact.id).add(contact, tick, tier, {drawn_, packet_interval});
        }
    }
}

void Tracks::add(const protocol::SliceHeader& header, const protocol::ContactList& contacts, Ticks packet_interval) {
    const Track::Arrival arrival{drawn_, packet_interval};
    const std::size_t first_id = index_of(protocol::first_id_of(header.slice));
    auto next = contacts.begin();
    for (std::size_t id = first_id; id < first_id + protocol::ids_per_slice; ++id) {
        Track& track = track_of(static_cast<EntityId>(id));
        if (next != contacts.end() && index_of(next->id) == id) {
            track.add(*next++, header.tick, header.tier, arrival);
        } else {
            track.note_absent(header.tick, arrival);
        }
    }
}

void Tracks::end_life(EntityId id, Tick tick) {
    if (id != EntityId::none) track_of(id).end_life(tick);
}

void Tracks::clear() { *this = {}; }

void Tracks::list_all(TickMoment moment, EntityId except, std::vector<sight::Contact>& contacts) {
    drawn_ = moment;
    for (std::vector<Track>* tracks : {&ships_, &objects_}) {
        for (Track& track : *tracks) {
            const std::optional<sight::Contact> contact = track.contact_at(moment);
            if (contact && contact->id != except) contacts.push_back(*contact);
        }
    }
}

void recall(const SnapshotHistory& history, Tick newest, EntityId id, Tick from, Track& track) {
    struct Update {
        const protocol::WireContact* contact = nullptr;
        Tick tick;
        protocol::Tier tier{};
    };

    // Going back, the last update that is after `from`, and the first that is not.
    Update after;
    Update before;
    constexpr Ticks furthest = protocol::spacing_of(protocol::Tier::reduced) * 3;
    for (Tick tick = newest; before.contact == nullptr && newest - tick <= furthest;
         tick = tick - protocol::snapshot_interval) {
        const SnapshotHistory::Lists* lists = history.lists_at(tick);
        if (lists == nullptr) continue;
        for (const protocol::Tier tier : {protocol::Tier::full, protocol::Tier::reduced}) {
            const protocol::WireContact* contact = protocol::find_in((*lists)[index_of(tier)], id);
            if (contact == nullptr) continue;
            (tick > from ? after : before) = {contact, tick, tier};
            break;
        }
    }

    track.clear();
    for (const Update& update : {before, after}) {
        if (update.contact != nullptr) track.add(*update.contact, update.tick, update.tier, {});
    }
}

void add_stationary_contacts(const SnapshotHistory& history, Tick newest, std::vector<sight::Contact>& contacts) {
    // The newest update of each decides, even if it says that the entity is gone. Its `presence` marks that meanwhile.
    const auto add = [&](const protocol::WireContact& update) {
        const auto place = std::ranges::lower_bound(contacts, update.id, {}, &sight::Contact::id);
        if (place != contacts.end() && place->id == update.id) return;
        contacts.insert(place,
                        update.gone ? sight::Contact{.id = update.id, .presence = {}} : protocol::expand(update));
    };
    const auto add_from = [&](protocol::Tier tier) {
        for (Ticks age{}; age < protocol::spacing_of(tier); age += protocol::snapshot_interval) {
            const SnapshotHistory::Lists* lists = history.lists_at(newest - age);
            if (lists == nullptr) continue;
            for (const protocol::WireContact& update : (*lists)[index_of(tier)] | std::views::reverse) {
                if (ship_of(update.id)) break;
                if (update.gone || !protocol::flies(update)) add(update);
            }
        }
    };
    for (const protocol::Tier tier : protocol::listed_tiers) add_from(tier);

    const auto& slices = history.slices();
    for (auto slice = slices.lower_bound(protocol::slice_of(EntityId{sim::max_ships})); slice != slices.end();
         ++slice) {
        for (const protocol::WireContact& update : slice->second.editions[slice->second.newest]->contacts) {
            const sim::ContactKind kind = protocol::kind_of(update);
            if (sim::is_objective(kind) || kind == sim::ContactKind::vessel) add(update);
        }
    }
    std::erase_if(contacts, [](const sight::Contact& contact) { return contact.presence == 0_fx; });
}

}  // namespace farplane::session
