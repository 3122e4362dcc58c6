#include "shared/sim/wings/mate_spawn.hpp"

#include <algorithm>

#include "shared/sim/modes/vessels.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::sim {
namespace {

bool wants_mate(const Ship& ship, const Wing& wing) {
    if (ship.spawn_choice.mate) return true;
    if (ship.spawn_area || ship.spawn_choice.objective != ObjectiveId::none) return false;
    return ship.person ? ship.score.deaths == 0 : ship.is_filler() && wing.led_by_person;
}

// The one that was chosen, or else the leader, or else any.
const Ship* choose_mate(const World& world, const Ship& ship, const Wing& wing) {
    const Ship* best = nullptr;
    for (const ShipId member : wing.members) {
        if (!is_out_of_combat(world, world[member])) continue;
        if (member == ship.spawn_choice.mate) return &world[member];
        if (best == nullptr || member == wing.leader) best = &world[member];
    }
    return best;
}

bool is_clear_of_wing(const World& world, const Wing& wing, const Sphere& place) {
    return std::ranges::none_of(wing.members, [&](ShipId member) {
        const Ship& mate = world[member];
        return mate.status.alive && within(mate.flight.pose.position, place.centre, place.radius);
    });
}

}  // namespace

bool is_out_of_combat(const World& world, const Ship& ship) {
    const ShipStatus& status = ship.status;
    const Tick now = world.round.clock(world.tick);
    const auto is_past = [&](Tick moment) { return moment == ship.spawned || now - moment >= calm_after_combat; };
    const bool is_hunted = status.being_locked || status.incoming_missile != EntityId::none;
    return status.alive && !status.carrying && !is_hunted && is_past(ship.last_hurt) && is_past(ship.burst_ends);
}

std::optional<Pose> place_beside_mate(World& world, const Rules& rules, const Ship& ship) {
    constexpr int tries = 8;
    constexpr Fixed behind = 200_fx;
    constexpr Fixed scatter = 350_fx;
    constexpr Fixed clearance = 180_fx;  // from terrain, and from the rest of the wing

    if (ship.wing == WingId::none) return std::nullopt;
    const Wing& wing = world[ship.wing];
    const Ship* const mate = wants_mate(ship, wing) ? choose_mate(world, ship, wing) : nullptr;
    if (mate == nullptr) return std::nullopt;

    const Pose& lead = mate->flight.pose;
    const Vec3 centre = lead.position - forward_of(lead.orientation) * behind;
    for (int attempt = 0; attempt < tries; ++attempt) {
        const Sphere place{clamped(centre + world.random.in_ball(scatter), grown({}, edge_warning)), clearance};
        if (is_clear_of_wing(world, wing, place) && is_open_space(world, rules, place) &&
            !rules.terrain.trace(lead.position, place.centre)) {
            return Pose{place.centre, lead.orientation};
        }
    }
    return std::nullopt;
}

}  // namespace farplane::sim
