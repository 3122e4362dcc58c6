#pragma once

#include <cstdint>

#include "shared/math/vec3.hpp"
#include "shared/sim/ids.hpp"
#include "shared/sim/tick.hpp"

namespace farplane {

enum class EventKind : std::uint8_t {
    // Told to the actor and the subject.
    gun_hit,
    missile_hit,
    collision,
    pickup,
    // Told to those two, and to whoever sees the subject.
    kill,
    detonation,  // the subject is the missile
    // Told to everyone.
    beacon_taken,
    beacon_dropped,
    beacon_returned,
    beacon_captured,
    objective_destroyed,
    last = objective_destroyed,
};

// The actor did something to the subject. Terrain is no actor.
struct Event {
    Tick tick;
    EventKind kind{};
    EntityId actor = EntityId::none;
    EntityId subject = EntityId::none;
    WeaponId weapon{};  // only where a weapon did it
    bool by_weapon = false;
    bool shielded = false;  // the shield took all of the damage
    Vec3 position;

    friend bool operator==(const Event&, const Event&) = default;
};

}  // namespace farplane
