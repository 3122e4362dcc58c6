#include "shared/sim/world.hpp"

namespace farplane {
namespace {

// Field by field, because padding and layout differ between compilers.
class Hasher {
public:
    template <typename... Values>
    void operator()(const Values&... values) {
        (add(values), ...);
    }

    [[nodiscard]] std::uint64_t hash() const { return hash_; }

private:
    template <typename Value>
    void add(const Value& value) {
        if constexpr (requires { value.raw; }) {
            add(value.raw);
        } else {
            hash_ = Random(hash_ ^ static_cast<std::uint64_t>(value)).next();
        }
    }
    void add(Ticks ticks) { add(ticks.count()); }
    void add(Vec3 v) { (*this)(v.x, v.y, v.z); }
    void add(const Pose& pose) {
        const Quat q = pose.orientation;
        (*this)(pose.position, q.w, q.x, q.y, q.z);
    }

    std::uint64_t hash_ = 0;
};

void add_ship(Hasher& add, const Ship& ship) {
    const Flight& f = ship.flight;
    const Condition& c = ship.condition;
    add(ship.present, ship.ready, ship.next_class, ship.score.points, ship.score.kills, ship.score.deaths, ship.shots,
        ship.hits);
    if (ship.parked) add(ship.parked);
    add(ship.spawned, ship.last_hurt, ship.last_attacked, ship.burst_ends, ship.next_missile, ship.next_flare);
    add(f.pose, f.velocity, f.spin.pitch, f.spin.yaw, f.spin.roll, f.boost_left, f.gun_energy);
    add(f.gun_cooldown, f.cruise_charge, f.shots_fired, f.boosting, f.cruising);
    add(c.alive, c.ship_class, c.team, c.life, c.knocks, c.hull, c.shield, c.lock, c.missiles, c.flares);
    add(c.respawn_in, c.protected_for, c.being_locked, c.carrying, c.incoming_missile, c.attacker);
}

}  // namespace

std::uint64_t state_hash(const World& world) {
    Hasher add;
    const RoundStatus& r = world.round;
    add(world.tick, Random(world.random).next(), world.phase_began);
    add(r.phase, r.phase_ends, r.held, r.score_limit, r.team_points[0], r.team_points[1], r.ending, r.winning_team,
        r.winner);
    for (const Ship& ship : world.ships) add_ship(add, ship);
    for (const Device& d : world.devices) {
        add(d.alive, d.kind, d.type, d.team, d.life, d.invulnerable, d.firing, d.displaced);
        add(d.owner, d.target, d.target_life, d.pose, d.velocity, d.hull, d.due);
    }
    for (const Shot& s : world.shots) add(s.position, s.move, s.ends, s.shooter, s.team, s.weapon, s.view_lag);
    return add.hash();
}

}  // namespace farplane
