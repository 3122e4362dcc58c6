#include "shared/sim/entities.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/sim/round/referee.hpp"

namespace farplane::sim {
namespace {

// A long run takes several carriers, so it needs fewer captures, and a dropped beacon waits longer for the next one.
bool is_long_run(const Rules& rules) {
    return !within(rules.bases[0], rules.bases[1], rules.tuning().capture.long_run_distance);
}

std::int32_t return_slowdown(const Rules& rules) {
    return is_long_run(rules) ? rules.tuning().capture.long_run_slowdown : 1;
}

// In a small match a carrier has no escort, so captures are harder.
std::int32_t captures_to_win(const Rules& rules, std::int32_t players) {
    const CaptureTuning& tuning = rules.tuning().capture;
    const std::int32_t captures = is_long_run(rules) ? tuning.long_run_captures : tuning.captures;
    return players < tuning.small_match_below ? std::max(captures - 1, 1) : captures;
}

void add_beacons(World& world, const Rules& rules) {
    for (const Team team : {Team::red, Team::blue}) {
        add_object(world, {.kind = ContactKind::beacon, .team = team, .pose = {rules.bases[side_of(team)]}});
    }
}

// One beacon during one tick.
struct Beacon {
    World& world;
    const Rules& rules;
    EntityId id;
    WorldObject& object;

    void emit(EventKind kind, EntityId actor) const {
        emit_event(world, {.kind = kind, .actor = actor, .subject = id, .position = object.pose.position});
    }

    void send_home(EventKind kind, EntityId actor) const {
        emit(kind, actor);
        object.owner = EntityId::none;
        object.displaced = false;
        object.pose = {rules.bases[side_of(object.team)]};
        object.velocity = {};
        ++object.life;
    }

    void follow_carrier(Ship& carrier) const {
        object.pose = carrier.flight.pose;
        object.velocity = carrier.flight.velocity;
        const std::size_t side = side_of(carrier.status.team);
        if (!within(object.pose.position, rules.bases[side], rules.tuning().capture.home_range)) return;
        carrier.status.carrying = false;
        ++carrier.status.flight_overrides;
        carrier.score.points += rules.tuning().points.beacon_capture;
        send_home(EventKind::beacon_captured, object.owner);
        if (++world.round.team_points[side] >= world.round.score_limit) decide_round(world, rules, Ending::score);
    }

    void drop() const {
        emit(EventKind::beacon_dropped, object.owner);
        object.owner = EntityId::none;
        object.velocity = {};
        object.due = world.tick + rules.tuning().capture.return_time * return_slowdown(rules);
    }

    // Taking it ends spawn protection and raises the shield, so a run starts even.
    void give_to(EntityId taker, Ship& ship) const {
        object.owner = taker;
        object.displaced = true;
        ship.status.carrying = true;
        ship.status.protected_for = {};
        ship.status.shield = 1_fx;
        ++ship.status.flight_overrides;
        emit(EventKind::beacon_taken, taker);
    }

    void wait_for_ships() const {
        EntityId defender = EntityId::none;
        const Sphere reach{object.pose.position, rules.content->object_classes.beacon.radius};
        for_each_ship_touching(world, rules, reach, [&](EntityId toucher, Ship& ship) {
            if (ship.status.team == object.team) {
                defender = toucher;
            } else if (object.owner == EntityId::none) {
                give_to(toucher, ship);
            }
        });
        if (!object.displaced || object.owner != EntityId::none) return;
        // A defender hurries it home rather than returning it at once, so a pressed attack can pick it up again.
        const Ticks time_saved(rules.tuning().capture.defender_speedup / return_slowdown(rules));
        if (defender != EntityId::none) object.due = object.due - time_saved;
        if (world.tick < object.due) return;
        if (Ship* ship = find_ship(world, defender)) ship->score.points += rules.tuning().points.beacon_return;
        send_home(EventKind::beacon_returned, defender);
    }
};

void run_beacons(World& world, const Rules& rules) {
    for (std::size_t i = 0; i < world.permanent_objects; ++i) {
        if (world.objects[i].kind != ContactKind::beacon) continue;
        const Beacon beacon{world, rules, object_id(i), world.objects[i]};
        Ship* carrier = find_ship(world, beacon.object.owner);
        if (beacon.object.owner == EntityId::none) {
            beacon.wait_for_ships();
        } else if (carrier && carrier->status.carrying) {
            beacon.follow_carrier(*carrier);
        } else {
            beacon.drop();
        }
    }
}

}  // namespace

constinit const Mode capture_mode{.name = "capture",
                                  .title = "Capture",
                                  .goal = "Take the enemy's beacon and carry it to your base.",
                                  .has_teams = true,
                                  .bases = Bases::cradles,
                                  .score_limit = captures_to_win,
                                  .begin = add_beacons,
                                  .step = run_beacons};

}  // namespace farplane::sim
