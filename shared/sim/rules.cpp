#include "shared/sim/rules.hpp"

#include <algorithm>
#include <utility>

#include "shared/math/random.hpp"
#include "shared/sim/flight.hpp"

namespace farplane {
namespace {

constexpr std::int64_t smallest_zone = 4000;
constexpr std::int64_t largest_zone = 12000;
constexpr std::int64_t players_in_smallest_zone = 8;

constexpr Box structure_area = grown({}, 10500_fx);  // from which the largest stays inside the world
constexpr Fixed clearing_around_base = 1100_fx;
constexpr Fixed gap_between_asteroids = 220_fx;  // so that no two form a wedge that holds a ship
constexpr std::size_t max_asteroids = 2000;
constexpr int placing_attempts = 8;

// Whatever spreads past the edge of the world stops there.
Vec3 spread_out(Vec3 point, Fixed spread) {
    const auto axis = [&](Fixed value) {
        const std::int64_t raw = shift_rounding(std::int64_t{value.raw} * spread.raw, Fixed::fraction_bits);
        return Fixed{saturate(raw)};
    };
    return clamped({axis(point.x), axis(point.y), axis(point.z)}, world_box);
}

std::vector<PlacedStructure> place_bases(const Rules& rules) {
    const Bases bases = rules.mode().bases;
    if (bases == Bases::none) return {};
    const bool capital = bases == Bases::capital_ships;
    const StructureId structure = capital ? rules.arena().capital_ship : rules.arena().cradle;
    const Angle turn = capital ? 90_deg : 0_deg;  // broadside on
    const auto place = [&](Team team, Angle yaw) {
        const Pose pose{rules.bases[side_of(team)], Quat::from_angles({.yaw = yaw})};
        return place_structure(*rules.content, structure, pose, team);
    };
    return {place(Team::red, turn), place(Team::blue, turn + 180_deg)};
}

// A landmark gives way to a base.
std::vector<PlacedStructure> place_structures(const Rules& rules, Fixed spread) {
    std::vector<PlacedStructure> placed = place_bases(rules);
    for (const Landmark& landmark : rules.arena().landmarks) {
        const auto [pitch, yaw, roll] = landmark.angles;
        const Pose pose{
            clamped(spread_out(landmark.position, spread), structure_area),
            Quat::from_angles({Angle::from_degrees(pitch), Angle::from_degrees(yaw), Angle::from_degrees(roll)})};
        const PlacedStructure next = place_structure(*rules.content, landmark.structure, pose, Team::none);
        const auto blocks = [&](const PlacedStructure& other) {
            return other.team != Team::none && overlap(other.box, next.box);
        };
        if (std::ranges::none_of(placed, blocks)) placed.push_back(next);
    }
    return placed;
}

Vec3 point_in(const AsteroidField& field, Random& random) {
    if (field.form == FieldForm::cube) return random.in_cube(field.outer);
    // The larger of two draws leans outward, where there is more room.
    const Fixed first = random.between(field.inner, field.outer);
    const Fixed reach = std::max(first, random.between(field.inner, field.outer));
    if (field.form == FieldForm::ball) return random.direction() * reach;
    const Angle around = random.angle();
    return {reach * cos(around), random.between(-field.thickness, field.thickness), reach * sin(around)};
}

// Most are small.
Fixed radius_in(const AsteroidField& field, Random& random) {
    const Fixed draw = random.between(0_fx, 1_fx);
    return lerp(field.smallest, field.largest, draw * draw * draw);
}

std::vector<Asteroid> place_asteroids(const Rules& rules, std::span<const PlacedStructure> structures, Fixed spread,
                                      Random& random) {
    std::vector<Sphere> taken{{rules.bases[0], clearing_around_base}, {rules.bases[1], clearing_around_base}};
    for (const PlacedStructure& structure : structures) taken.push_back(structure.bounds);

    std::vector<Asteroid> asteroids;
    const auto try_one = [&](const AsteroidField& field) {
        const Vec3 centre = spread_out(field.centre + point_in(field, random), spread);
        const Sphere sphere{centre, radius_in(field, random) * sqrt(spread)};
        const Sphere room{centre, sphere.radius + gap_between_asteroids};
        if (clamped(centre, grown({}, edge_start - room.radius)) != centre) return false;
        if (std::ranges::any_of(taken, [&](const Sphere& other) { return overlap(room, other); })) return false;
        taken.push_back(sphere);
        asteroids.push_back({sphere, random.orientation(), static_cast<std::uint8_t>(random.below(asteroid_variants))});
        return true;
    };
    for (const AsteroidField& field : rules.arena().fields) {
        for (int left = (spread * field.count).round(); left > 0 && asteroids.size() < max_asteroids; --left) {
            for (int attempt = 0; attempt < placing_attempts && !try_one(field);) ++attempt;
        }
    }
    return asteroids;
}

// In pairs, mirrored between the bases, so that neither team is favoured.
std::vector<Vec3> place_pickups(const Rules& rules, Random& random) {
    constexpr Fixed elbow_room = 250_fx;
    const std::size_t wanted = 2 * std::min<std::size_t>(6 + rules.setup.expected_players / 16, 24);
    std::vector<Vec3> sites;
    for (std::size_t attempt = 0; attempt < wanted * placing_attempts && sites.size() < wanted; ++attempt) {
        const Vec3 site = random.in_ball(rules.radius * 0.8_fx);
        if (rules.terrain.is_open({site, elbow_room}) && rules.terrain.is_open({-site, elbow_room})) {
            sites.insert(sites.end(), {site, -site});
        }
    }
    return sites;
}

}  // namespace

Fixed zone_radius(std::int32_t players) {
    constexpr std::int64_t step = 50;
    const auto cube = [](std::int64_t side) { return side * side * side; };
    std::int64_t radius = smallest_zone;
    while (radius < largest_zone && cube(radius) * players_in_smallest_zone < cube(smallest_zone) * players)
        radius += step;
    return Fixed::from_int(static_cast<std::int32_t>(radius));
}

Rules make_rules(std::shared_ptr<const Content> content, const RoundSetup& setup) {
    Rules rules{.content = std::move(content), .setup = setup};
    const Arena& arena = rules.arena();
    rules.radius = std::max(arena.radius, zone_radius(setup.expected_players));
    const Fixed spread = rules.radius / arena.radius;

    // Bases part at half the rate, so that a run between them stays within one life.
    const Vec3 blue_base = clamped(spread_out(z_axis * arena.base_distance, (spread + 1_fx) / 2), structure_area);
    rules.bases = {-blue_base, blue_base};

    Random random(setup.seed);
    std::vector<PlacedStructure> structures = place_structures(rules, spread);
    std::vector<Asteroid> asteroids = place_asteroids(rules, structures, spread, random);
    rules.terrain = Terrain(std::move(asteroids), std::move(structures));
    rules.pickup_sites = place_pickups(rules, random);
    return rules;
}

}  // namespace farplane
