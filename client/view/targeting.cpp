#include "client/view/targeting.hpp"

#include <optional>
#include <utility>

namespace farplane {
namespace {

// The contact with the least key, among those that have one.
template <typename KeyOf>
EntityId least(const Sight& sight, KeyOf key_of) {
    EntityId chosen = EntityId::none;
    decltype(key_of(Contact{})) best;
    for (const Contact& contact : sight.contacts) {
        const auto key = key_of(contact);
        if (key && (!best || *key < *best)) {
            best = key;
            chosen = contact.id;
        }
    }
    return chosen;
}

template <typename KeyOf>
EntityId least_hostile(const Sight& sight, KeyOf key_of) {
    if (!sight.own) return EntityId::none;
    return least(sight, [&](const Contact& contact) {
        return is_hostile(contact, sight.own->condition.team) ? std::optional(key_of(contact)) : std::nullopt;
    });
}

// The id settles equal distances, so that cycling reaches every target.
std::pair<std::uint64_t, EntityId> remoteness(const Sight& sight, const Contact& contact) {
    return {length_squared_raw(contact.pose.position - sight.own->pose.position), contact.id};
}

EntityId neighbouring_ship(const Sight& sight, EntityId current, int direction) {
    return least(sight, [&](const Contact& contact) {
        const int steps = (static_cast<int>(contact.id) - static_cast<int>(current)) * direction;
        return contact.kind == ContactKind::ship ? std::optional(std::pair(steps <= 0, steps)) : std::nullopt;
    });
}

}  // namespace

bool is_hostile(const Contact& contact, Team own_team) {
    const bool can_be_shot = contact.kind == ContactKind::ship || contact.kind == ContactKind::turret ||
                             contact.kind == ContactKind::generator || contact.kind == ContactKind::core;
    return can_be_shot && !are_allies(contact.team, own_team);
}

EntityId nearest_target(const Sight& sight) { return next_target(sight, EntityId::none); }

EntityId next_target(const Sight& sight, EntityId current) {
    const Contact* const held = find_contact(sight, current);
    return least_hostile(sight, [&](const Contact& contact) {
        const auto key = remoteness(sight, contact);
        return std::pair(held && key <= remoteness(sight, *held), key);
    });
}

EntityId crosshair_target(const Sight& sight) {
    const auto off_nose = [&sight](const Contact& contact) {
        return acos(unit(to_local(contact.pose.position, sight.own->pose)).z);
    };
    const Contact* const closest = find_contact(sight, least_hostile(sight, off_nose));
    return closest && off_nose(*closest) <= 30_deg ? closest->id : EntityId::none;
}

EntityId attacking_target(const Sight& sight) {
    const Contact* const attacker = sight.own ? find_contact(sight, sight.own->condition.attacker) : nullptr;
    return attacker ? attacker->id : EntityId::none;
}

EntityId next_ship(const Sight& sight, EntityId current) { return neighbouring_ship(sight, current, 1); }
EntityId previous_ship(const Sight& sight, EntityId current) { return neighbouring_ship(sight, current, -1); }

}  // namespace farplane
