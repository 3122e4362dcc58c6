#include "shared/sim/modes/hard_points.hpp"

#include "shared/sim/entities.hpp"

namespace farplane::sim {

EntityId add_hard_point(World& world, const Rules& rules, ContactKind kind, Team team, const Pose& pose) {
    const WeaponId gun = kind == ContactKind::turret ? rules.content->object_classes.turret_gun : WeaponId{};
    return add_object(
        world, {.kind = kind, .type = static_cast<std::uint8_t>(gun), .team = team, .pose = pose, .due = world.tick});
}

EntityId add_battery(World& world, WeaponId gun, Team team, const Pose& pose) {
    return add_object(world, {.kind = ContactKind::turret,
                              .type = static_cast<std::uint8_t>(gun),
                              .team = team,
                              .pose = pose,
                              .due = world.tick,
                              .is_battery = true});
}

void add_flagship_hard_points(World& world, const Rules& rules) {
    if (rules.mode().bases != Bases::capital_ships) return;
    for (const PlacedStructure& ship : rules.terrain.structures()) {
        if (ship.team == Team::none) continue;
        const auto pose_at = [&](Vec3 point) { return Pose{to_world(point, ship.pose), ship.pose.orientation}; };
        const auto add = [&](ContactKind kind, Vec3 point) {
            return add_hard_point(world, rules, kind, ship.team, pose_at(point));
        };
        const EntityId core = add(ContactKind::core, ship.structure->core);
        world.object(core).invulnerable = true;
        for (const Vec3 point : ship.structure->generators) add(ContactKind::generator, point);
        for (const Vec3 point : ship.structure->turrets) add(ContactKind::turret, point);
        for (const Vec3 point : ship.structure->batteries)
            add_battery(world, ship.structure->battery_gun, ship.team, pose_at(point));
    }
}

}  // namespace farplane::sim
