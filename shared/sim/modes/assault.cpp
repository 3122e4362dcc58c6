#include "shared/sim/entities.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/sim/referee.hpp"

namespace farplane {
namespace {

// A team's points are how much of the enemy's capital ship it has destroyed, out of 100.
constexpr std::int32_t points_for_generators = 60;
constexpr std::int32_t points_for_core = 40;

std::int32_t no_score_limit(const Rules& /*rules*/, std::int32_t /*players*/) { return 0; }

void fit_out(World& world, const Rules& rules) {
    for (const PlacedStructure& ship : rules.terrain.structures()) {
        if (ship.team == Team::none) continue;
        const auto add = [&](ContactKind kind, Vec3 hard_point, std::uint8_t type = 0) {
            const Pose pose{to_world(hard_point, ship.pose), ship.pose.orientation};
            add_device(world, {.kind = kind,
                               .type = type,
                               .team = ship.team,
                               .invulnerable = kind == ContactKind::core,
                               .pose = pose});
        };
        const auto gun = static_cast<std::uint8_t>(rules.content->fittings.turret_gun);
        add(ContactKind::core, ship.structure->core);
        for (const Vec3 point : ship.structure->generators) add(ContactKind::generator, point);
        for (const Vec3 point : ship.structure->turrets) add(ContactKind::turret, point, gun);
    }
}

// Returns whether the team's core still stands.
bool assess(World& world, Team team) {
    Device* core = nullptr;
    Fixed lost;
    std::int32_t generators = 0;
    bool shielded = false;
    for (Device& part : std::span(world.devices).first(world.fixtures)) {
        if (part.team != team) continue;
        if (part.kind == ContactKind::core) core = &part;
        if (part.kind != ContactKind::generator) continue;
        ++generators;
        lost += 1_fx - to_fixed(part.hull);
        shielded |= part.alive;
    }
    if (!core) return true;
    core->invulnerable = shielded;
    const Fixed points = (generators == 0 ? 1_fx : lost / generators) * points_for_generators +
                         (1_fx - to_fixed(core->hull)) * points_for_core;
    world.round.team_points[side_of(opponent_of(team))] = std::min(points.floor(), core->alive ? 99 : 100);
    return core->alive;
}

void judge(World& world, const Rules& rules) {
    const bool red_stands = assess(world, Team::red);
    const bool blue_stands = assess(world, Team::blue);
    if (!red_stands || !blue_stands) decide_round(world, rules, Ending::objective);
}

}  // namespace

constinit const Mode assault_mode{.name = "assault",
                                  .title = "Assault",
                                  .goal = "Destroy the enemy flagship's shield generators, then its core.",
                                  .has_teams = true,
                                  .bases = Bases::capital_ships,
                                  .score_limit = no_score_limit,
                                  .begin = fit_out,
                                  .step = judge};

}  // namespace farplane
