#pragma once

#include <cstdint>

#include "shared/math/quat.hpp"
#include "shared/sim/contact_kind.hpp"
#include "shared/sim/ids.hpp"

namespace farplane::sight {

// A contact's `type` is below the first, and its `life` wraps at the second.
inline constexpr unsigned contact_types = 128;
inline constexpr unsigned contact_lives = 8;
static_assert(sim::max_classes <= contact_types && sim::max_weapons <= contact_types);

struct ContactFlags {
    bool firing : 1 = false;  // stays set between the shots of a burst; watchers draw the bolts
    bool boosting : 1 = false;
    bool cruising : 1 = false;
    bool invulnerable : 1 = false;  // just spawned, or a core whose generators stand
    bool carrying : 1 = false;      // a ship with a beacon, or a beacon on a ship
    bool displaced : 1 = false;     // a beacon away from home
    std::uint8_t gun = 0;           // that a ship has selected, as its position in its class's list

    friend constexpr bool operator==(ContactFlags, ContactFlags) = default;
};

// What anyone may know of one entity. The wire and the replay carry nothing else about it.
struct Contact {
    EntityId id = EntityId::none;
    sim::ContactKind kind{};
    std::uint8_t type = 0;  // a ClassId, a WeaponId, a StructureId or a PickupKind, as the kind's traits say
    Team team = Team::none;
    std::uint8_t life = 0;  // changes when the entity jumps or its id is used again
    Pose pose;              // a turret's orientation is its aim
    Vec3 velocity;          // units a second
    Fixed hull;             // 0 to 1
    Fixed shield;           // 0 to 1
    ContactFlags flags;
    Fixed presence = 1_fx;  // below 1 while it fades into or out of a watcher's interest

    friend bool operator==(const Contact&, const Contact&) = default;
};

}  // namespace farplane::sight
