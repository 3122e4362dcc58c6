#include "server/match/snapshots/contact_layout.hpp"

#include "shared/protocol/shedding.hpp"

namespace farplane::match {

void ContactLayout::lay_out(const ContactHistory& history) {
    const Tick tick = history.tick();
    constexpr Ticks longest_between_snapshots = protocol::packet_interval(protocol::Shedding::last);
    std::erase_if(births_, [&](const Birth& birth) { return tick - birth.tick >= longest_between_snapshots; });
    beacons_.clear();
    lay_out(history.newest().ships, 0, tick, ships_);
    lay_out(history.newest().objects, sim::max_ships, tick, objects_);
    previous_tick_ = tick;
}

void ContactLayout::lay_out(std::span<const protocol::WireContact> contacts, std::size_t first_id, Tick tick,
                            NeighbourGrid& grid) {
    entries_.clear();
    for (std::size_t id = first_id; const protocol::WireContact& contact : contacts) {
        Place& place = places_[id];
        std::optional<Tick>& last_seen = last_seen_[id];
        if (!contact.gone) {
            const bool continues = last_seen && last_seen == previous_tick_ && place.identity == contact.identity;
            place = {CoarsePoint::of(protocol::position_of(contact)), contact.identity};
            if (!continues) births_.push_back({contact.id, place.point, tick});
            last_seen = tick;
            if (sim::traits_of(protocol::kind_of(contact)).carriable) beacons_.push_back(contact.id);
        }
        if (last_seen && tick - *last_seen < linger) {
            entries_.push_back({place.point, {static_cast<EntityId>(id), !contact.gone}});
        }
        ++id;
    }
    grid.build(entries_);
}

}  // namespace farplane::match
