#include "shared/sim/entities.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/sim/referee.hpp"

namespace farplane {
namespace {

constexpr Fixed home_reach = 350_fx;
constexpr std::int32_t points_for_capture = 5;

// A dropped beacon goes home by itself after this long, and sooner for each tick that a defender touches it. One pass
// is enough only if it has lain a while, so an attack that is pressed can pick it up again.
constexpr Ticks lies_for = std::chrono::seconds(25);
constexpr Ticks touch_is_worth{20};

// A run this long takes several carriers, so it needs fewer captures, and a dropped beacon waits longer for the next.
bool is_long_run(const Rules& rules) { return !within(rules.bases[0], rules.bases[1], 14000_fx); }

int patience(const Rules& rules) { return is_long_run(rules) ? 4 : 1; }

std::int32_t captures_to_win(const Rules& rules, std::int32_t players) {
    const bool escorted = players >= 4;
    return (is_long_run(rules) ? 1 : 2) + (escorted ? 1 : 0);
}

void add_beacons(World& world, const Rules& rules) {
    for (const Team team : {Team::red, Team::blue}) {
        add_device(world, {.kind = ContactKind::beacon, .team = team, .pose = {rules.bases[side_of(team)]}});
    }
}

struct Beacon {
    World& world;
    const Rules& rules;
    EntityId id;
    Device& device;

    void tell(EventKind kind, EntityId actor) const {
        announce(world, {.kind = kind, .actor = actor, .subject = id, .position = device.pose.position});
    }

    void send_home(EventKind kind, EntityId actor) const {
        tell(kind, actor);
        device.owner = EntityId::none;
        device.displaced = false;
        device.pose = {rules.bases[side_of(device.team)]};
        device.velocity = {};
        ++device.life;
    }

    void ride(Ship& carrier) const {
        device.pose = carrier.flight.pose;
        device.velocity = carrier.flight.velocity;
        const std::size_t side = side_of(carrier.condition.team);
        if (!within(device.pose.position, rules.bases[side], home_reach)) return;
        carrier.condition.carrying = false;
        ++carrier.condition.knocks;
        carrier.score.points += points_for_capture;
        send_home(EventKind::beacon_captured, device.owner);
        if (++world.round.team_points[side] >= world.round.score_limit) decide_round(world, rules, Ending::score);
    }

    void drop() const {
        tell(EventKind::beacon_dropped, device.owner);
        device.owner = EntityId::none;
        device.velocity = {};
        device.due = world.tick + lies_for * patience(rules);
    }

    // Taking it ends spawn protection and raises the shield, so a run starts even.
    void give_to(EntityId taker, Ship& ship) const {
        device.owner = taker;
        device.displaced = true;
        ship.condition.carrying = true;
        ship.condition.protected_for = {};
        ship.condition.shield = 1_fx;
        ++ship.condition.knocks;
        tell(EventKind::beacon_taken, taker);
    }

    void lie() const {
        EntityId defender = EntityId::none;
        const Sphere reach{device.pose.position, rules.content->fittings.beacon.radius};
        for_each_ship_touching(world, rules, reach, [&](EntityId toucher, Ship& ship) {
            if (ship.condition.team == device.team) {
                defender = toucher;
            } else if (device.owner == EntityId::none) {
                give_to(toucher, ship);
            }
        });
        if (!device.displaced || device.owner != EntityId::none) return;
        if (defender != EntityId::none) device.due = device.due - touch_is_worth / patience(rules);
        if (world.tick < device.due) return;
        if (Ship* ship = find_ship(world, defender)) ++ship->score.points;
        send_home(EventKind::beacon_returned, defender);
    }
};

void run_beacons(World& world, const Rules& rules) {
    for (std::size_t i = 0; i < world.fixtures; ++i) {
        if (world.devices[i].kind != ContactKind::beacon) continue;
        const Beacon beacon{world, rules, device_id(i), world.devices[i]};
        Ship* carrier = find_ship(world, beacon.device.owner);
        if (beacon.device.owner == EntityId::none) {
            beacon.lie();
        } else if (carrier && carrier->condition.carrying) {
            beacon.ride(*carrier);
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

}  // namespace farplane
