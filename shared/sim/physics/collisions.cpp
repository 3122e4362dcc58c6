#include "shared/sim/physics/collisions.hpp"

#include "shared/mesh/sweep.hpp"
#include "shared/sim/combat/damage.hpp"
#include "shared/sim/entities.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::sim {
namespace {

// Bodies that touch part at least this fast. Moving them apart instead could put one inside the terrain.
constexpr Fixed parting_speed = 60_fx;

// One party to a collision, over the last tick.
struct Body {
    EntityId id{};
    Team team{};
    Vec3 from;
    Vec3 to;
    Vec3 velocity;
    Fixed radius;
    std::optional<Fixed> mass;  // none if it cannot be moved
    bool harmless = false;      // a ship under spawn protection does no damage by ramming
};

Body body_of(const World& world, const Content& content, EntityId id) {
    if (const std::optional<ShipId> ship_id = ship_of(id)) {
        const Ship& ship = world[*ship_id];
        const ShipClass& ship_class = content[ship.status.ship_class];
        return {id,
                ship.status.team,
                world.position_histories[index_of(id)].at(world.tick - Ticks(1)),
                ship.flight.pose.position,
                ship.flight.velocity,
                ship_class.radius,
                ship_class.mass,
                ship.status.protected_for > Ticks{}};
    }
    const WorldObject& part = world.object(id);
    return {id, part.team, part.pose.position, part.pose.position, {}, radius_of(content, part.kind, part.type), {}};
}

struct Touch {
    Fixed fraction;  // of the tick
    Vec3 normal;     // toward the ship that is pushed
    Fixed closing;   // speed
};

// Bounces one ship off the other body, and hurts it. The lighter of two takes the larger share of both.
void bounce_off(World& world, const Rules& rules, const Body& body, const Body& other, const Touch& touch) {
    Ship& ship = world.ships[index_of(body.id)];
    const CollisionTuning& tuning = rules.tuning().collisions;
    const Fixed share = other.mass ? *other.mass / (*body.mass + *other.mass) : 1_fx;
    const Fixed change = touch.closing + std::max(touch.closing * tuning.ship_bounce, parting_speed);
    ship.flight.velocity = clamped(ship.flight.velocity + touch.normal * (change * share), velocity_box);
    ++ship.status.flight_overrides;
    if (touch.closing <= 0_fx) return;

    const Vec3 stop = lerp(body.from, body.to, touch.fraction);
    ship.flight.pose.position = stop;
    world.position_histories[index_of(body.id)].positions[world.tick.raw % PositionHistory::length] = stop;
    const Fixed damage = impact_damage(tuning, touch.closing * share);
    if (damage == 0_fx || other.harmless) return;
    const bool rammed = other.mass.has_value();
    apply_damage(world, rules, body.id,
                 {EventKind::collision, rammed ? other.id : EntityId::none, rammed ? other.team : Team::none,
                  std::nullopt, damage, stop - touch.normal * body.radius});
}

// Nothing unless they met, and are not already parting. The normal is toward `a`.
std::optional<Touch> touch_of(const Body& a, const Body& b) {
    const Vec3 start = a.from - b.from;
    const Vec3 move = (a.to - b.to) - start;
    const std::optional<Fixed> fraction = mesh::sweep_sphere(start, move, a.radius + b.radius);
    if (!fraction) return std::nullopt;
    const Vec3 apart = start + move * *fraction;
    const Vec3 normal = apart == Vec3{} ? x_axis : unit(apart);
    const Fixed closing = dot(b.velocity - a.velocity, normal);
    if (closing < -parting_speed / 2) return std::nullopt;
    return Touch{*fraction, normal, closing};
}

bool is_solid(const World& world, EntityId id) {
    if (const std::optional<ShipId> ship = ship_of(id)) return world[*ship].status.alive;
    return world.object(id).alive && is_hard_point(world.object(id).kind);
}

struct Collision {
    Body ship;
    Body other;
    Touch touch;
};

// A ship comes before any object in a grid, so the first is a ship unless neither is.
std::optional<Collision> collision_of(const World& world, const Content& content, EntityId first, EntityId second) {
    if (!ship_of(first) || !is_solid(world, first) || !is_solid(world, second)) return std::nullopt;
    const Body ship = body_of(world, content, first);
    const Body other = body_of(world, content, second);
    const std::optional<Touch> touch = touch_of(ship, other);
    return touch ? std::optional(Collision{ship, other, *touch}) : std::nullopt;
}

void collide(World& world, const Rules& rules, const Collision& collision) {
    const auto& [ship, other, touch] = collision;
    bounce_off(world, rules, ship, other, touch);
    if (other.mass) bounce_off(world, rules, other, ship, {touch.fraction, -touch.normal, touch.closing});
}

}  // namespace

Fixed impact_damage(const CollisionTuning& tuning, Fixed speed) {
    return std::max(speed - tuning.harmless_speed, 0_fx) * tuning.damage_per_speed;
}

void collide_ships(World& world, const Rules& rules, const TaskRunner& tasks) {
    const Content& content = *rules.content;
    const auto search = [&](std::size_t slab, std::vector<Collision>& found) {
        world.bodies().for_each_pair(slab, [&](std::uint16_t first, std::uint16_t second) {
            if (const auto collision = collision_of(world, content, EntityId{first}, EntityId{second}))
                found.push_back(*collision);
        });
    };

    // One that follows another of the same ship is judged again, from the course that the earlier left it on.
    std::vector<bool> has_bounced(world.ships.size());
    const auto note_bounce = [&](EntityId id) {
        if (!ship_of(id)) return false;
        const bool before = has_bounced[index_of(id)];
        has_bounced[index_of(id)] = true;
        return before;
    };
    for (const auto& found : tasks.collect<std::vector<Collision>>(world.bodies().slab_count(), search)) {
        for (const Collision& collision : found) {
            const bool ship_has_bounced = note_bounce(collision.ship.id);
            const bool other_has_bounced = note_bounce(collision.other.id);
            if (!ship_has_bounced && !other_has_bounced) {
                collide(world, rules, collision);
            } else if (const auto afresh = collision_of(world, content, collision.ship.id, collision.other.id)) {
                collide(world, rules, *afresh);
            }
        }
    }
}

}  // namespace farplane::sim
