#include "shared/sim/entities.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/sim/round/referee.hpp"

namespace farplane::sim {
namespace {

// A team's points are how much of the enemy's capital ship it has destroyed, out of 100.
constexpr std::int32_t full_points = 100;

std::int32_t no_score_limit(const Rules& /*rules*/, std::int32_t /*players*/) { return 0; }

void add_hard_points(World& world, const Rules& rules) {
    for (const PlacedStructure& ship : rules.terrain.structures()) {
        if (ship.team == Team::none) continue;
        const auto add = [&](ContactKind kind, Vec3 hard_point, std::uint8_t type = 0) {
            const Pose pose{to_world(hard_point, ship.pose), ship.pose.orientation};
            add_object(world, {.kind = kind,
                               .type = type,
                               .team = ship.team,
                               .invulnerable = kind == ContactKind::core,
                               .pose = pose});
        };
        const auto gun = static_cast<std::uint8_t>(rules.content->object_classes.turret_gun);
        add(ContactKind::core, ship.structure->core);
        for (const Vec3 point : ship.structure->generators) add(ContactKind::generator, point);
        for (const Vec3 point : ship.structure->turrets) add(ContactKind::turret, point, gun);
    }
}

// Shields the team's core while a generator stands, and scores its flagship's damage for the other team. Returns
// whether the core still stands.
bool update_flagship(World& world, const AssaultTuning& tuning, Team team) {
    WorldObject* core = nullptr;
    Fixed lost;
    std::int32_t generators = 0;
    bool shielded = false;
    for (WorldObject& part : std::span(world.objects).first(world.permanent_objects)) {
        if (part.team != team) continue;
        if (part.kind == ContactKind::core) core = &part;
        if (part.kind != ContactKind::generator) continue;
        ++generators;
        lost += 1_fx - to_fixed(part.hull);
        shielded |= part.alive;
    }
    if (!core) return true;
    core->invulnerable = shielded;
    const Fixed generators_lost = generators == 0 ? 1_fx : lost / generators;
    const Fixed core_lost = 1_fx - to_fixed(core->hull);
    const Fixed points =
        generators_lost * tuning.generator_points + core_lost * (full_points - tuning.generator_points);
    const std::int32_t most = core->alive ? full_points - 1 : full_points;
    world.round.team_points[side_of(opponent_of(team))] = std::min(points.floor(), most);
    return core->alive;
}

void judge(World& world, const Rules& rules) {
    const bool red_stands = update_flagship(world, rules.tuning().assault, Team::red);
    const bool blue_stands = update_flagship(world, rules.tuning().assault, Team::blue);
    if (!red_stands || !blue_stands) decide_round(world, rules, Ending::objective);
}

}  // namespace

constinit const Mode assault_mode{.name = "assault",
                                  .title = "Assault",
                                  .goal = "Destroy the enemy flagship's shield generators, then its core.",
                                  .has_teams = true,
                                  .bases = Bases::capital_ships,
                                  .score_limit = no_score_limit,
                                  .begin = add_hard_points,
                                  .step = judge};

}  // namespace farplane::sim
