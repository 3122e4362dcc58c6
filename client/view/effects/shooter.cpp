#include "client/view/effects/shooter.hpp"

#include <algorithm>
#include <chrono>
#include <span>

#include "shared/sim/modes/vessel_hulls.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::view {
namespace {

// A gun this slow has the heavier sound.
constexpr std::chrono::milliseconds heavy_reload{300};

// One that does no more than this to a hull looks and sounds as a weapon against shields.
constexpr Fixed drainers_share_on_hulls = 0.5_fx;

bool drains_shields(const sim::Weapon& gun) { return gun.against_hulls <= drainers_share_on_hulls; }

}  // namespace

WeaponId weapon_of(const sim::Content& content, const sight::Contact& shooter) {
    if (shooter.kind != sim::ContactKind::ship) return static_cast<WeaponId>(shooter.type);
    return sim::gun_at(content[static_cast<ClassId>(shooter.type)], shooter.flags.gun);
}

sim::Bolt bolt_of(const sim::Content& content, const sight::Contact& shooter, unsigned shot_number) {
    const sim::Weapon& gun = content[weapon_of(content, shooter)];
    if (shooter.kind == sim::ContactKind::ship) {
        return sim::bolt_from(shooter.pose, content[static_cast<ClassId>(shooter.type)], gun, shot_number);
    }
    const Vec3 aim = forward_of(shooter.pose.orientation);
    const Vec3 muzzle = shooter.pose.position + aim * content.object_classes.turret.radius;
    return {clamped(muzzle, sim::world_box), aim * gun.speed};
}

std::optional<Fixed> first_wall(const sight::Sight& sight, Vec3 from, Vec3 path) {
    std::optional<mesh::Hit> first = sight.rules->terrain.trace(from, from + path);
    const auto objects = std::ranges::lower_bound(sight.contacts, EntityId{sim::max_ships}, {}, &sight::Contact::id);
    for (const sight::Contact& contact : std::span(objects, sight.contacts.end())) {
        if (contact.kind != sim::ContactKind::vessel) continue;
        const std::optional<mesh::Hit> hit =
            sim::trace_hull(*sight.rules->content, sim::StructureId{contact.type}, contact.pose, from, from + path);
        if (hit && (!first || hit->fraction < first->fraction)) first = hit;
    }
    return first ? std::optional(first->fraction) : std::nullopt;
}

mesh::Ramp ramp_of(const sim::Weapon& gun, Team team) {
    if (team == Team::none || gun.repair > 0_fx || drains_shields(gun)) return gun.ramp;
    return team == Team::red ? mesh::Ramp::red : mesh::Ramp::cyan;
}

audio::Sound sound_of(const sim::Weapon& gun) {
    using enum audio::Sound;
    if (gun.repair > 0_fx) return repair_shot;
    if (sim::is_steady_beam(gun)) return steady_beam;
    if (gun.kind == sim::WeaponKind::beam) return beam_shot;
    if (drains_shields(gun)) return drain_shot;
    if (gun.pellets > 1) return scatter_shot;
    return gun.reload >= heavy_reload ? heavy_shot : light_shot;
}

}  // namespace farplane::view
