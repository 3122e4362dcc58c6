#pragma once

#include <cstdint>
#include <optional>

#include "shared/math/quat.hpp"
#include "shared/sim/ids.hpp"
#include "shared/sim/loadout.hpp"
#include "shared/sim/tick.hpp"

namespace farplane::sim {

// The world is a cube from -world_limit to +world_limit.
inline constexpr Fixed world_limit = 16000_fx;

// No entity is faster along any axis, in units a second.
inline constexpr Fixed speed_limit = 4000_fx;

// All that step_ship reads and writes, and so all that a client predicts.
struct Flight {
    static constexpr std::uint8_t frozen_until_told = 255;

    Pose pose;
    Vec3 velocity;     // units a second
    EulerAngles spin;  // a tick, about the ship's own axes
    Fixed boost_left = 1_fx;
    Fixed gun_energy = 1_fx;
    std::uint8_t gun_cooldown = 0;   // ticks
    std::uint8_t cruise_charge = 0;  // ticks
    std::uint8_t shots_fired = 0;    // wraps; a change is a shot, and picks the muzzle
    bool boosting = false;
    bool cruising = false;
    std::uint8_t frozen_for = 0;  // ticks of a pause in which nothing else changes, or frozen_until_told

    friend bool operator==(const Flight&, const Flight&) = default;
};

// The state of a ship that only the server changes, so a client never predicts it. Only its pilot is told all of it.
struct ShipStatus {
    bool alive = false;
    ClassId ship_class{};
    Team team = Team::none;
    std::uint8_t life = 0;              // wraps; counts spawns
    std::uint8_t flight_overrides = 0;  // wraps; counts the server's changes to the Flight outside step_ship
    Fixed hull;                         // share of the class's, 0 to 1
    Fixed shield;                       // likewise
    Fixed lock;                         // progress of a missile lock on the target, 0 to 1
    std::uint8_t missiles = 0;
    std::uint8_t flares = 0;
    Ticks respawn_in{};
    Ticks protected_for{};
    bool being_locked = false;
    bool carrying = false;                       // a beacon, which shuts off the cruise drive
    EntityId incoming_missile = EntityId::none;  // the nearest one that is homing on this ship
    EntityId attacker = EntityId::none;          // who last did damage: once dead, the killer
    ObjectiveId order = ObjectiveId::none;       // which the mode wants this ship to go for, life after life
    std::optional<std::uint8_t> lives;           // how many more times it may spawn; nothing is no limit
    Loadout loadout;                             // of this life, fitted to its class

    friend bool operator==(const ShipStatus&, const ShipStatus&) = default;
};

struct Score {
    std::int32_t points = 0;
    std::int32_t kills = 0;
    std::int32_t deaths = 0;

    friend bool operator==(const Score&, const Score&) = default;
};

}  // namespace farplane::sim
