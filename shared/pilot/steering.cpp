#include "shared/pilot/steering.hpp"

#include "shared/sim/flight.hpp"

namespace farplane {
namespace {

constexpr Ticks looks_ahead_every{8};
constexpr Fixed foresight = 1.6_fx;  // seconds
constexpr Fixed reflex = 0.6_fx;     // seconds
constexpr Fixed berth = 35_fx;       // beyond the ship's own radius

// The stick asks to be on course in this many ticks. With the ship's own lag, any fewer would overshoot.
constexpr int settling_ticks = 9;

constexpr Fixed lanes_beyond = 3000_fx;
constexpr Fixed lined_up = 0.9_fx;  // cosine

Axis axis_of(Fixed deflection) { return static_cast<Axis>((std::clamp(deflection, -1_fx, 1_fx) * axis_limit).round()); }

Fixed radians_of(Angle angle) { return angle.degrees() * 0.0174533_fx; }

std::optional<Hit> look_along(const Situation& at, Vec3 direction, Fixed reach) {
    return at.rules.terrain.trace(at.position, at.position + direction * reach, at.ship.radius + berth);
}

// Along a surface and a little away from it.
Vec3 glancing(Vec3 direction, Vec3 normal) {
    const Vec3 along = unit(direction - normal * dot(direction, normal));
    return unit((along == Vec3{} ? perpendicular(normal) : along) + normal / 4);
}

// Keeps to the side that it chose, so as not to dither in front of a wall.
Vec3 way_round(Mind& mind, const Situation& at, Vec3 wanted, const Hit& obstacle, Fixed reach) {
    const Vec3 aside = mind.outlook.detour.value_or(glancing(wanted + at.axes.forward / 4, obstacle.normal));
    for (const Fixed share : {0.4_fx, 0.7_fx}) {
        const Vec3 direction = unit(lerp(wanted, aside, share));
        if (!look_along(at, direction, reach)) return direction;
    }
    return open_direction(mind, at, aside, reach);
}

Outlook look_ahead(Mind& mind, const Situation& at, const Course& course) {
    Outlook outlook{.expires = at.now + looks_ahead_every};
    const Fixed speed = length(at.flight.velocity);
    const Fixed reach = std::min(std::max(speed, at.ship.speed) * foresight, course.reach);
    if (const std::optional<Hit> obstacle = look_along(at, course.direction, reach)) {
        outlook.detour = way_round(mind, at, course.direction, *obstacle, reach);
    }

    // Wherever the nose points, the ship is going where its velocity takes it.
    const Vec3 heading = unit(at.flight.velocity);
    const Vec3 wanted = outlook.detour.value_or(course.direction);
    if (const std::optional<Hit> wall = look_along(at, heading, speed * reflex + at.ship.radius)) {
        outlook.cramped = true;
        if (dot(wanted, wall->normal) < 0_fx) outlook.detour = glancing(wanted + heading, wall->normal);
    } else if (const auto edge =
                   at.rules.terrain.nearest(at.position + at.flight.velocity * (reflex / 2), at.ship.radius + berth)) {
        // A line finds no girder that it passes close by.
        outlook.detour = unit(wanted + edge->away * 0.7_fx);
    }
    outlook.open = course.cruise && !outlook.cramped && !look_along(at, heading, at.ship.cruise_speed * reflex * 2);
    return outlook;
}

}  // namespace

Course course_to(const Mind& mind, const Situation& at, Vec3 point, Fixed cruise_beyond, bool urgent) {
    const Fixed range = at.range_to(point);
    Vec3 direction = point == at.position ? at.axes.forward : at.toward(point);
    if (range > lanes_beyond) direction = unit(direction + mind.lane * std::min(range / lanes_beyond - 1_fx, 1_fx));
    const bool on_course = dot(direction, at.axes.forward) > lined_up;
    // The drive takes time to charge, so a short run is not worth starting.
    const Fixed run_up = at.flight.cruise_charge > 0 ? 0_fx : at.ship.cruise_speed * 0.8_fx;
    return {.direction = direction,
            .reach = range,
            .throttle = on_course ? 1_fx : 0.5_fx,
            .boost = urgent && on_course && range > at.ship.boost_speed,
            .cruise = on_course && range > cruise_beyond + run_up};
}

Vec3 open_direction(Mind& mind, const Situation& at, Vec3 wanted, Fixed reach) {
    constexpr int attempts = 8;
    Vec3 best = wanted;
    Fixed farthest = -1_fx;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        const Vec3 direction = unit(wanted + mind.random.direction() * (0.35_fx * attempt));
        const std::optional<Hit> obstacle = look_along(at, direction, reach);
        if (!obstacle) return direction;
        if (obstacle->fraction <= farthest) continue;
        farthest = obstacle->fraction;
        best = direction;
    }
    return best;
}

void avoid_terrain(Mind& mind, const Situation& at, Course& course) {
    if (at.now >= mind.outlook.expires) mind.outlook = look_ahead(mind, at, course);
    const Outlook& outlook = mind.outlook;
    course.cruise &= outlook.open || !at.flight.cruising;
    if (outlook.detour) {
        course.direction = *outlook.detour;
        course.drift = {};
        course.slide = course.direction * 2;
    }
    if (outlook.cramped) {
        course.throttle = std::min(course.throttle, 0.4_fx);
        course.boost = false;
    }
}

Input controls_for(const Mind& mind, const Situation& at, const Course& course) {
    const auto across = [&](Vec3 v) { return Vec3{dot(v, at.axes.right), dot(v, at.axes.up), {}}; };
    const Fixed ahead = dot(course.direction, at.axes.forward);
    Vec3 error = across(course.direction);
    if (ahead < 0_fx) error = error == Vec3{} ? y_axis : unit(error);

    const Fixed full_stick = radians_of(turn_rate(at.ship, at.flight) * 8) * ticks_per_second / 8;
    const Vec3 turn = error * ticks_per_second / settling_ticks + across(course.drift);
    const Vec3 stick = limit_length(turn / full_stick, mind.traits.stick);

    const Vec3 slide = across(course.slide);

    // It banks into a long turn, as a pilot would, and holds its wings still to shoot.
    const Fixed bank = std::clamp((0.95_fx - ahead) * 3, 0_fx, 0.6_fx);
    return {.pitch = axis_of(-stick.y),
            .yaw = axis_of(stick.x),
            .roll = axis_of(-stick.x * bank),
            .strafe = axis_of(slide.x),
            .lift = axis_of(slide.y),
            .throttle = axis_of(course.throttle),
            .boost = course.boost,
            .cruise = course.cruise};
}

}  // namespace farplane
