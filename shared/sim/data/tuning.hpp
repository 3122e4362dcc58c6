#pragma once

#include <cstdint>

#include "shared/math/fixed.hpp"
#include "shared/sim/tick.hpp"

// The numbers of the rules that belong to no ship, weapon or arena. Each struct is one table of assets/tuning.toml,
// which gives the values and says what they mean. shared/content/tuning_schema.cpp gives their ranges.

namespace farplane::sim {

struct RespawnTuning {
    Ticks delay{};
    Ticks protection{};
    Fixed safe_margin;
    Ticks form_up_time{};
};

struct ZoneTuning {
    std::int32_t smallest_radius = 0;
    std::int32_t largest_radius = 0;
    std::int32_t players_in_smallest = 0;
};

struct PowerTuning {
    Fixed favoured;
    Fixed starved;
    Fixed speed_divisor;
};

struct FlightTuning {
    Fixed boost_to_ignite;
    Fixed boost_thrust;
    Fixed cruise_thrust;
    Fixed grip;
};

struct CollisionTuning {
    Fixed harmless_speed;
    Fixed damage_per_speed;
    Fixed ship_bounce;
    Fixed terrain_bounce;
};

struct MissileTuning {
    Fixed radius;
    Fixed fuse_range;
    Fixed lock_decay;
    Fixed blast_share;
};

struct FlareTuning {
    Fixed radius;
    Ticks reload{};
    Ticks burn_time{};
    Fixed speed;
    Fixed range;
    Fixed chance;
};

struct TurretTuning {
    Fixed tracking;
    Fixed spread;
};

struct PickupTuning {
    Fixed repair_share;
    Ticks restock_time{};
    std::int32_t fewest_pairs = 0;
    std::int32_t most_pairs = 0;
    std::int32_t players_per_pair = 0;
};

struct SalvageTuning {
    Fixed chance;
    Fixed repair_chance;
    Ticks lifetime{};
    std::int32_t most = 0;
};

struct PointsTuning {
    std::int32_t kill = 0;
    std::int32_t team_kill = 0;
    Ticks kill_credit_time{};
    std::int32_t turret = 0;
    std::int32_t generator = 0;
    std::int32_t core = 0;
    std::int32_t beacon_capture = 0;
    std::int32_t beacon_return = 0;
    Fixed ai_share;
    Fixed assist;
    Ticks assist_time{};
    Fixed strike;
    Fixed repair;
    Fixed rearm;
};

// A score limit that rises with the number of players. Deathmatch and team battle each have one.
struct ScoreLimitTuning {
    std::int32_t base = 0;
    std::int32_t per_player = 0;
    std::int32_t least = 0;
    std::int32_t most = 0;
};

struct CaptureTuning {
    std::int32_t captures = 0;
    std::int32_t small_match_below = 0;
    Fixed home_range;
    Ticks return_time{};
    std::int32_t defender_speedup = 0;
    Fixed long_run_distance;
    std::int32_t long_run_captures = 0;
    std::int32_t long_run_slowdown = 0;
};

struct AssaultTuning {
    std::int32_t generator_points = 0;
};

struct Tuning {
    RespawnTuning respawn;
    ZoneTuning zone;
    PowerTuning power;
    FlightTuning flight;
    CollisionTuning collisions;
    MissileTuning missiles;
    FlareTuning flares;
    TurretTuning turrets;
    PickupTuning pickups;
    SalvageTuning salvage;
    PointsTuning points;
    ScoreLimitTuning deathmatch;
    ScoreLimitTuning teams;
    CaptureTuning capture;
    AssaultTuning assault;
};

}  // namespace farplane::sim
