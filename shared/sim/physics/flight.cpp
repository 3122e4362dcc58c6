#include "shared/sim/physics/flight.hpp"

#include "shared/sim/combat/gunnery.hpp"

namespace farplane::sim {
namespace {

constexpr Box inside_edge = grown({}, edge_start);

Fixed deflection(Axis axis) { return {std::max<Axis>(axis, -axis_limit) * Fixed::one_raw / axis_limit}; }

void run_cruise_drive(Flight& flight, const ShipClass& ship, bool wanted) {
    if (!wanted) {
        flight.cruise_charge = 0;
    } else if (flight.cruise_charge < ship.cruise_charge.count()) {
        ++flight.cruise_charge;
    }
    flight.cruising = flight.cruise_charge >= ship.cruise_charge.count();
}

void run_boost(Flight& flight, const ShipClass& ship, const Utility& utility, const Input& input,
               const Tuning& tuning) {
    const Fixed needed = flight.boosting ? 0_fx : tuning.flight.boost_to_ignite;
    flight.boosting = input.boost && !flight.cruising && flight.boost_left > needed;
    if (flight.boosting) {
        flight.boost_left -= share_per_tick(ship.boost_time) / utility.boost_time;
    } else {
        flight.boost_left +=
            share_per_tick(ship.boost_refill) * power_factor(tuning.power, input.power, Power::engines);
    }
    flight.boost_left = std::clamp(flight.boost_left, 0_fx, 1_fx);
}

// Pitch in x and yaw in y. Past the edge, a ship that heads outward has the stick taken from its pilot.
Vec3 stick_of(const Flight& flight, const Input& input) {
    constexpr Fixed heading_inward = 0.2_fx;  // a cosine
    const Vec3 inward = clamped(flight.pose.position, inside_edge) - flight.pose.position;
    if (inward != Vec3{}) {
        const Vec3 local = unrotate(unit(inward), flight.pose.orientation);
        const Vec3 turn = unit(Vec3{-local.y, local.x, {}});
        if (local.z < heading_inward) return turn == Vec3{} ? y_axis : turn;
    }
    return limit_length({deflection(input.pitch), deflection(input.yaw), {}}, 1_fx);
}

void turn(Flight& flight, const ShipClass& ship, const Input& input) {
    // The spin closes a quarter of the gap to the stick in each tick.
    const auto ease = [](Angle spin, Angle goal) { return goal + (spin - goal) * 3 / 4; };
    const Angle rate = turn_rate(ship, flight);
    const Vec3 stick = stick_of(flight, input);
    flight.spin = {ease(flight.spin.pitch, rate * stick.x), ease(flight.spin.yaw, rate * stick.y),
                   ease(flight.spin.roll, ship.roll_rate * deflection(input.roll))};
    if (flight.spin != EulerAngles{}) flight.pose.orientation = turned(flight.pose.orientation, flight.spin);
}

// The change in one tick of the speed along one of the ship's axes. A skid is speed that is past the goal or against
// it. Grip takes some of that away for free, which keeps a ship flying nearly where its nose points.
Fixed thrust_toward(Fixed speed, Fixed goal, Fixed acceleration, Fixed grip) {
    const Fixed useful = std::clamp(speed, std::min(goal, 0_fx), std::max(goal, 0_fx));
    const Fixed skid = abs(speed - useful);
    return approach(speed, goal, acceleration / ticks_per_second + skid * grip) - speed;
}

void thrust(Flight& flight, const ShipClass& ship, const Utility& utility, const Input& input, const Tuning& tuning) {
    const Fixed throttle = deflection(input.throttle);
    Fixed ahead = (throttle < 0_fx ? ship.side_speed : top_speed(ship, utility, input.power, tuning.power)) * throttle;
    Fixed acceleration = ship.acceleration;
    if (flight.cruising) {
        ahead = ship.cruise_speed;
        acceleration = acceleration * tuning.flight.cruise_thrust;
    } else if (flight.boosting) {
        ahead = ship.boost_speed;
        acceleration = acceleration * tuning.flight.boost_thrust;
    }
    const Vec3 slide = limit_length({deflection(input.strafe), deflection(input.lift), {}}, 1_fx) * ship.side_speed;
    const Fixed side_acceleration = ship.acceleration / 2;
    const Fixed grip = tuning.flight.grip;

    const auto [right, up, forward] = basis_of(flight.pose.orientation);
    const Vec3 velocity = flight.velocity;
    flight.velocity += right * thrust_toward(dot(velocity, right), slide.x, side_acceleration, grip) +
                       up * thrust_toward(dot(velocity, up), slide.y, side_acceleration, grip) +
                       forward * thrust_toward(dot(velocity, forward), ahead, acceleration, grip);
}

// Outward speed falls with the room that is left, so a ship is caught softly and never strikes the world's face.
void brake_at_edge(Flight& flight) {
    const auto braked = [](Fixed position, Fixed speed) {
        const auto limit = [](Fixed room) { return std::min(room, speed_limit / 2) * 2; };
        return std::clamp(speed, -limit(world_limit + position), limit(world_limit - position));
    };
    const Vec3 p = flight.pose.position;
    const Vec3 v = flight.velocity;
    flight.velocity = {braked(p.x, v.x), braked(p.y, v.y), braked(p.z, v.z)};
}

// Bounces the ship off a surface, and returns the speed at which it went in.
Fixed rebound(Flight& flight, Vec3 normal, Fixed bounce) {
    const Fixed impact = std::max(-dot(flight.velocity, normal), 0_fx);
    flight.velocity += normal * (impact + impact * bounce);
    return impact;
}

// A move of at most half the radius, after which the ship is pushed out of whatever it touches.
Fixed move_against_terrain(Flight& flight, Vec3 move, Fixed radius, const Rules& rules) {
    constexpr int most_surfaces = 3;
    constexpr Fixed skin = 0.25_fx;  // the gap left between the ship and a surface
    const Terrain& terrain = rules.terrain;
    const Fixed bounce = rules.tuning().collisions.terrain_bounce;
    const Vec3 from = flight.pose.position;
    Vec3 to = clamped(from + move, world_box);
    Fixed impact;
    for (int surface = 0; surface < most_surfaces; ++surface) {
        const std::optional<mesh::Proximity> touched = terrain.nearest(to, radius);
        if (!touched) break;
        to = clamped(to + touched->away * (radius + skin - touched->distance), world_box);
        impact = std::max(impact, rebound(flight, touched->away, bounce));
    }
    // In a gap narrower than the ship, one wall could push it through the other.
    if (const std::optional<mesh::Hit> wall = terrain.trace(from, to))
        return std::max(impact, rebound(flight, wall->normal, bounce));
    flight.pose.position = to;
    return impact;
}

// Moves the ship by one tick of its velocity, and returns the speed of its hardest impact with terrain.
Fixed travel(Flight& flight, Fixed radius, const Rules& rules) {
    const Vec3 move = per_tick(flight.velocity);
    const Fixed reach = mesh::length_bound(move);
    if (!rules.terrain.nearest(flight.pose.position, radius + reach)) {
        flight.pose.position = clamped(flight.pose.position + move, world_box);
        return {};
    }
    const int parts = (reach * 2 / radius).floor() + 1;
    Fixed impact;
    for (int part = 0; part < parts; ++part) {
        impact = std::max(impact, move_against_terrain(flight, per_tick(flight.velocity) / parts, radius, rules));
    }
    flight.velocity = clamped(flight.velocity, velocity_box);
    return impact;
}

// Returns whether the ship fired.
bool run_guns(Flight& flight, const ShipStatus& status, const Utility& utility, const Input& input,
              const Content& content) {
    const Fixed recharge = utility.gun_recharge * power_factor(content.tuning.power, input.power, Power::guns);
    const Fixed refill = share_per_tick(content[status.ship_class].gun_refill) * recharge;
    flight.gun_energy = std::min(flight.gun_energy + refill, 1_fx);
    if (flight.gun_cooldown > 0) --flight.gun_cooldown;

    const Weapon& gun = content[gun_of(content, status, input.second_gun)];
    if (!input.fire || flight.cruising || flight.gun_cooldown > 0 || flight.gun_energy < gun.energy) return false;
    flight.gun_energy -= gun.energy;
    flight.gun_cooldown = static_cast<std::uint8_t>(gun.reload.count());
    ++flight.shots_fired;
    return true;
}

}  // namespace

FlightOutcome step_ship(Flight& flight, const ShipStatus& status, const Input& input, const Rules& rules) {
    if (!status.alive) return {};
    if (flight.frozen_for > 0) {
        if (flight.frozen_for != Flight::frozen_until_told) --flight.frozen_for;
        return {};
    }
    const ShipClass& ship = (*rules.content)[status.ship_class];
    const Utility& utility = utility_of(*rules.content, status);
    const Tuning& tuning = rules.tuning();
    run_cruise_drive(flight, ship, input.cruise && !status.carrying);
    run_boost(flight, ship, utility, input, tuning);
    turn(flight, ship, input);
    thrust(flight, ship, utility, input, tuning);
    brake_at_edge(flight);
    const Fixed impact = travel(flight, ship.radius, rules);
    if (impact > tuning.collisions.harmless_speed) break_cruise(flight);
    return {run_guns(flight, status, utility, input, *rules.content), impact};
}

Fixed power_factor(const PowerTuning& tuning, Power setting, Power system) {
    if (setting == Power::balanced) return 1_fx;
    return setting == system ? tuning.favoured : tuning.starved;
}

Fixed top_speed(const ShipClass& ship_class, const Utility& utility, Power power, const PowerTuning& tuning) {
    const Fixed extra_power = power_factor(tuning, power, Power::engines) - 1_fx;
    return ship_class.speed * utility.speed * (1_fx + extra_power / tuning.speed_divisor);
}

// A ship turns best at half speed, and the rate falls in a straight line toward rest and toward full speed.
Angle turn_rate(const ShipClass& ship_class, const Flight& flight) {
    if (flight.cruising) return ship_class.turn_boosting * 2 / 3;
    if (flight.boosting) return ship_class.turn_boosting;
    const Fixed half_speeds = std::min(length(flight.velocity) * 2 / ship_class.speed, 2_fx);
    const Angle best = ship_class.turn_at_half_speed;
    const Angle extreme = half_speeds < 1_fx ? ship_class.turn_at_rest : ship_class.turn_at_full_speed;
    return best + (extreme - best) * abs(half_speeds - 1_fx);
}

}  // namespace farplane::sim
