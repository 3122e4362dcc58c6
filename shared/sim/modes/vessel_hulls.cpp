#include "shared/sim/modes/vessel_hulls.hpp"

#include <algorithm>

#include "shared/sim/combat/damage.hpp"
#include "shared/sim/entities.hpp"
#include "shared/sim/physics/collisions.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::sim {
namespace {

// A ship that touches a hull leaves it at least this fast, so that it is not corrected again in every tick.
constexpr Fixed least_rebound = 40_fx;

struct HullTouch {
    EntityId ship{};
    Vec3 position;  // where the ship just clears the hull
    Vec3 normal;
    Vec3 hull_velocity;
};

// Calls visit(vessel, object) for each live vessel whose bounds may touch a box.
void for_each_vessel_near(const World& world, const Box& box, const auto& visit) {
    world.mode.vessel_grid.for_each(box, [&](std::uint16_t index) {
        const Vessel& vessel = world.mode.vessels[index];
        if (const WorldObject& hull = world.object(vessel.object); hull.alive) visit(vessel, hull);
    });
}

// A ship that is inside the hull, because that appeared around it, touches nothing and can fly out.
std::optional<HullTouch> touch_of_hull(const Content& content, const WorldObject& hull, Vec3 from, Sphere ship) {
    const Structure& structure = content[StructureId{hull.type}];
    const Vec3 start = to_local(from + per_tick(hull.velocity), hull.pose);
    const Vec3 end = to_local(ship.centre, hull.pose);
    const auto touch = [&](Vec3 position, Vec3 normal) {
        return HullTouch{.position = clamped(to_world(position, hull.pose), world_box),
                         .normal = rotate(normal, hull.pose.orientation),
                         .hull_velocity = hull.velocity};
    };
    if (const std::optional<mesh::Hit> wall = structure.solid.trace(start, end))
        return touch(lerp(start, end, wall->fraction) + wall->normal * ship.radius, wall->normal);

    const std::optional<mesh::Proximity> near = structure.solid.nearest(end, ship.radius);
    if (!near) return std::nullopt;
    const Vec3 outward = content[structure.shape].close.face_normals()[*structure.solid.nearest_face(end, ship.radius)];
    if (dot(near->away, outward) < 0_fx) return std::nullopt;
    return touch(end + near->away * (ship.radius - near->distance), near->away);
}

void find_hull_touch(const World& world, const Content& content, std::size_t index, std::vector<HullTouch>& found) {
    const Ship& ship = world.ships[index];
    if (!ship.status.alive) return;
    const Sphere body{ship.flight.pose.position, content[ship.status.ship_class].radius};
    std::optional<HullTouch> touch;
    for_each_vessel_near(world, box_of(body), [&](const Vessel& vessel, const WorldObject& hull) {
        if (touch || !overlap(body, {hull.pose.position, vessel.radius})) return;
        touch = touch_of_hull(content, hull, world.position_histories[index].at(world.tick - Ticks(1)), body);
    });
    if (!touch) return;
    touch->ship = static_cast<EntityId>(index);
    found.push_back(*touch);
}

void bounce_off_hull(World& world, const Rules& rules, const HullTouch& touch) {
    const CollisionTuning& tuning = rules.tuning().collisions;
    Ship& ship = world.ships[index_of(touch.ship)];
    Flight& flight = ship.flight;
    const Fixed closing = dot(touch.hull_velocity - flight.velocity, touch.normal);
    const Fixed change = std::max(closing + std::max(closing * tuning.terrain_bounce, least_rebound), 0_fx);
    flight.velocity = clamped(flight.velocity + touch.normal * change, velocity_box);
    ++ship.status.flight_overrides;

    // Rather than push a ship into a rock, the hull passes over it.
    if (!rules.terrain.trace(flight.pose.position, touch.position)) flight.pose.position = touch.position;
    world.position_histories[index_of(touch.ship)].positions[world.tick.raw % PositionHistory::length] =
        flight.pose.position;

    const Fixed damage = impact_damage(tuning, closing);
    if (damage == 0_fx) return;
    apply_damage(world, rules, touch.ship,
                 {.kind = EventKind::collision, .damage = damage, .position = touch.position});
}

}  // namespace

std::optional<mesh::Hit> trace_hull(const Content& content, StructureId structure, const Pose& pose, Vec3 from,
                                    Vec3 to) {
    const Fixed radius = radius_of(content, ContactKind::vessel, static_cast<std::uint8_t>(structure));
    if (!overlap(spanning(from, to), box_of({pose.position, radius}))) return std::nullopt;
    if (!mesh::sweep_sphere(from - pose.position, to - from, radius)) return std::nullopt;
    const std::optional<mesh::Hit> hit = content[structure].solid.trace(to_local(from, pose), to_local(to, pose));
    if (!hit) return std::nullopt;
    return mesh::Hit{hit->fraction, rotate(hit->normal, pose.orientation)};
}

std::optional<VesselHit> trace_vessels(const World& world, const Rules& rules, Vec3 from, Vec3 to, Ticks ago) {
    std::optional<VesselHit> first;
    for_each_vessel_near(world, spanning(from, to), [&](const Vessel& vessel, const WorldObject& hull) {
        const Pose then{hull.pose.position - per_tick(hull.velocity) * ago.count(), hull.pose.orientation};
        const std::optional<mesh::Hit> hit = trace_hull(*rules.content, StructureId{hull.type}, then, from, to);
        if (hit && (!first || hit->fraction < first->fraction)) first = {vessel.object, hit->fraction};
    });
    return first;
}

void collide_with_vessels(World& world, const Rules& rules, const TaskRunner& tasks) {
    if (world.mode.vessels.empty()) return;
    const auto search = [&](std::size_t index, std::vector<HullTouch>& found) {
        find_hull_touch(world, *rules.content, index, found);
    };
    for (const auto& found : tasks.collect_by_range<std::vector<HullTouch>>(world.ships.size(), search)) {
        for (const HullTouch& touch : found) bounce_off_hull(world, rules, touch);
    }
}

}  // namespace farplane::sim
