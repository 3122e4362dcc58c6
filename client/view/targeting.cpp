#include "client/view/targeting.hpp"

#include <optional>
#include <utility>

namespace farplane::view {
namespace {

constexpr Angle crosshair_cone = 30_deg;

// The contact with the least key, among those that have one.
template <typename KeyOf>
EntityId contact_with_least(const sight::Sight& sight, KeyOf key_of) {
    EntityId chosen = EntityId::none;
    decltype(key_of(sight::Contact{})) best;
    for (const sight::Contact& contact : sight.contacts) {
        const auto key = key_of(contact);
        if (key && (!best || *key < *best)) {
            best = key;
            chosen = contact.id;
        }
    }
    return chosen;
}

template <typename KeyOf>
EntityId hostile_with_least(const sight::Sight& sight, KeyOf key_of) {
    if (!sight.own) return EntityId::none;
    return contact_with_least(sight, [&](const sight::Contact& contact) {
        return is_hostile(contact, sight.own->status.team) ? std::optional(key_of(contact)) : std::nullopt;
    });
}

// The id settles equal distances, so that cycling reaches every target.
std::pair<std::uint64_t, EntityId> range_key(const sight::Sight& sight, const sight::Contact& contact) {
    return {length_squared_raw(contact.pose.position - sight.own->pose.position), contact.id};
}

EntityId neighbouring_ship(const sight::Sight& sight, EntityId current, int direction) {
    return contact_with_least(sight, [&](const sight::Contact& contact) {
        const int steps = (static_cast<int>(contact.id) - static_cast<int>(current)) * direction;
        const bool wraps_round = steps <= 0;
        return contact.kind == sim::ContactKind::ship ? std::optional(std::pair(wraps_round, steps)) : std::nullopt;
    });
}

}  // namespace

bool is_hostile(const sight::Contact& contact, Team own_team) {
    return sim::traits_of(contact.kind).targetable && !are_allies(contact.team, own_team);
}

EntityId nearest_target(const sight::Sight& sight) { return next_target(sight, EntityId::none); }

EntityId next_target(const sight::Sight& sight, EntityId current) {
    const sight::Contact* const held = sight::find_contact(sight, current);
    return hostile_with_least(sight, [&](const sight::Contact& contact) {
        const auto key = range_key(sight, contact);
        const bool wraps_round = held && key <= range_key(sight, *held);
        return std::pair(wraps_round, key);
    });
}

EntityId crosshair_target(const sight::Sight& sight) {
    const auto off_nose = [&sight](const sight::Contact& contact) {
        return acos(unit(to_local(contact.pose.position, sight.own->pose)).z);
    };
    const sight::Contact* const closest = sight::find_contact(sight, hostile_with_least(sight, off_nose));
    return closest && off_nose(*closest) <= crosshair_cone ? closest->id : EntityId::none;
}

EntityId attacking_target(const sight::Sight& sight) {
    const sight::Contact* const attacker = sight.own ? sight::find_contact(sight, sight.own->status.attacker) : nullptr;
    return attacker ? attacker->id : EntityId::none;
}

EntityId next_ship(const sight::Sight& sight, EntityId current) { return neighbouring_ship(sight, current, 1); }
EntityId previous_ship(const sight::Sight& sight, EntityId current) { return neighbouring_ship(sight, current, -1); }

}  // namespace farplane::view
