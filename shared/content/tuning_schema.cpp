#include "shared/content/tuning_schema.hpp"

namespace farplane::content {
namespace {

void read_respawn(Source& in, sim::RespawnTuning& respawn) {
    respawn.delay = read_seconds(in, "delay", {0_fx, 60_fx});
    respawn.protection = read_seconds(in, "protection", {0_fx, 30_fx});
    respawn.safe_margin = in.number("safe_margin", 0_fx, 2000_fx);
    respawn.form_up_time = read_seconds(in, "form_up_time", {0_fx, 60_fx});
}

void read_zone(Source& in, sim::ZoneTuning& zone) {
    zone.smallest_radius = in.whole("smallest_radius", 2000, 12000);
    zone.largest_radius = in.whole("largest_radius", zone.smallest_radius, 12000);
    zone.players_in_smallest = in.whole("players_in_smallest", 1, 1024);
}

void read_power(Source& in, sim::PowerTuning& power) {
    power.favoured = in.number("favoured", 1_fx, 3_fx);
    power.starved = in.number("starved", 0_fx, 1_fx);
    power.speed_divisor = in.number("speed_divisor", 1_fx, 100_fx);
}

void read_flight(Source& in, sim::FlightTuning& flight) {
    flight.boost_to_ignite = in.number("boost_to_ignite", 0_fx, 0.9_fx);
    flight.boost_thrust = in.number("boost_thrust", 1_fx, 10_fx);
    flight.cruise_thrust = in.number("cruise_thrust", 1_fx, 10_fx);
    flight.grip = in.number("grip", 0_fx, 0.5_fx);
}

void read_collisions(Source& in, sim::CollisionTuning& collisions) {
    collisions.harmless_speed = in.number("harmless_speed", 0_fx, 4000_fx);
    collisions.damage_per_speed = in.number("damage_per_speed", 0_fx, 2_fx);
    collisions.ship_bounce = in.number("ship_bounce", 0_fx, 1_fx);
    collisions.terrain_bounce = in.number("terrain_bounce", 0_fx, 1_fx);
}

void read_missiles(Source& in, sim::MissileTuning& missiles) {
    missiles.radius = read_number(in, "radius", ContentLimits::projectile_radius);
    missiles.fuse_range = in.number("fuse_range", 1_fx, 200_fx);
    missiles.lock_decay = in.number("lock_decay", 0_fx, 100_fx);
    missiles.blast_share = in.number("blast_share", 0_fx, 1_fx);
}

void read_flares(Source& in, sim::FlareTuning& flares) {
    flares.radius = read_number(in, "radius", ContentLimits::projectile_radius);
    flares.reload = read_seconds(in, "reload", {0.05_fx, 30_fx});
    flares.burn_time = read_seconds(in, "burn_time", {0.1_fx, 30_fx});
    flares.speed = in.number("speed", 0_fx, 1000_fx);
    flares.range = in.number("range", 0_fx, 8000_fx);
    flares.chance = in.number("chance", 0_fx, 1_fx);
}

void read_turrets(Source& in, sim::TurretTuning& turrets) {
    turrets.tracking = in.number("tracking", 0.01_fx, 1_fx);
    turrets.spread = in.number("spread", 0_fx, 0.5_fx);
}

void read_pickups(Source& in, sim::PickupTuning& pickups) {
    pickups.repair_share = in.number("repair_share", 0_fx, 1_fx);
    pickups.restock_time = read_seconds(in, "restock_time", {1_fx, 300_fx});
    pickups.fewest_pairs = in.whole("fewest_pairs", 0, ContentLimits::pickup_pairs);
    pickups.most_pairs = in.whole("most_pairs", pickups.fewest_pairs, ContentLimits::pickup_pairs);
    pickups.players_per_pair = in.whole("players_per_pair", 1, 1024);
}

void read_salvage(Source& in, sim::SalvageTuning& salvage) {
    salvage.chance = in.number("chance", 0_fx, 1_fx);
    salvage.repair_chance = in.number("repair_chance", 0_fx, 1_fx);
    salvage.lifetime = read_seconds(in, "lifetime", {1_fx, 300_fx});
    salvage.most = in.whole("most", 0, 512);
}

void read_points(Source& in, sim::PointsTuning& points) {
    points.kill = in.whole("kill", -100, 100);
    points.team_kill = in.whole("team_kill", -100, 100);
    points.kill_credit_time = read_seconds(in, "kill_credit_time", {0_fx, 60_fx});
    points.turret = in.whole("turret", -100, 100);
    points.generator = in.whole("generator", -100, 100);
    points.core = in.whole("core", -100, 100);
    points.beacon_capture = in.whole("beacon_capture", -100, 100);
    points.beacon_return = in.whole("beacon_return", -100, 100);
    points.ai_share = in.number("ai_share", 0_fx, 1_fx);
    points.assist = in.number("assist", 0_fx, 100_fx);
    points.assist_time = read_seconds(in, "assist_time", {0_fx, 60_fx});
    points.strike = in.number("strike", 0_fx, 100_fx);
    points.repair = in.number("repair", 0_fx, 100_fx);
    points.rearm = in.number("rearm", 0_fx, 100_fx);
}

void read_score_limit(Source& in, sim::ScoreLimitTuning& limit) {
    limit.base = in.whole("base", 0, 1000);
    limit.per_player = in.whole("per_player", 0, 100);
    limit.least = in.whole("least", 1, 1'000'000);
    limit.most = in.whole("most", limit.least, 1'000'000);
}

void read_capture(Source& in, sim::CaptureTuning& capture) {
    capture.captures = in.whole("captures", 1, 100);
    capture.small_match_below = in.whole("small_match_below", 0, 1024);
    capture.home_range = in.number("home_range", 50_fx, 2000_fx);
    capture.return_time = read_seconds(in, "return_time", {1_fx, 300_fx});
    capture.defender_speedup = in.whole("defender_speedup", 0, 1000);
    capture.long_run_distance = in.number("long_run_distance", 0_fx, 21000_fx);
    capture.long_run_captures = in.whole("long_run_captures", 1, 100);
    capture.long_run_slowdown = in.whole("long_run_slowdown", 1, 10);
}

void read_assault(Source& in, sim::AssaultTuning& assault) {
    assault.generator_points = in.whole("generator_points", 0, 99);
}

}  // namespace

sim::Tuning read_tuning(Source& in) {
    sim::Tuning tuning;
    in.table("respawn", [&] { read_respawn(in, tuning.respawn); });
    in.table("zone", [&] { read_zone(in, tuning.zone); });
    in.table("power", [&] { read_power(in, tuning.power); });
    in.table("flight", [&] { read_flight(in, tuning.flight); });
    in.table("collisions", [&] { read_collisions(in, tuning.collisions); });
    in.table("missiles", [&] { read_missiles(in, tuning.missiles); });
    in.table("flares", [&] { read_flares(in, tuning.flares); });
    in.table("turrets", [&] { read_turrets(in, tuning.turrets); });
    in.table("pickups", [&] { read_pickups(in, tuning.pickups); });
    in.table("salvage", [&] { read_salvage(in, tuning.salvage); });
    in.table("points", [&] { read_points(in, tuning.points); });
    in.table("deathmatch", [&] { read_score_limit(in, tuning.deathmatch); });
    in.table("teams", [&] { read_score_limit(in, tuning.teams); });
    in.table("capture", [&] { read_capture(in, tuning.capture); });
    in.table("assault", [&] { read_assault(in, tuning.assault); });
    return tuning;
}

}  // namespace farplane::content
