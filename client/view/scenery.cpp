#include "client/view/scenery.hpp"

#include "client/view/colours.hpp"
#include "client/view/effects/entities.hpp"
#include "shared/sim/flight.hpp"

namespace farplane {
namespace {

// Only rocks this near the camera cast shadows.
constexpr Fixed shadow_range = 2000_fx;

// Far enough to hold the bases too.
Fixed map_radius(const Rules& rules) {
    const Fixed to_bases =
        rules.mode().bases == Bases::none ? 0_fx : std::min(length(rules.bases[0]), world_limit) + 1000_fx;
    return std::min(std::max(rules.radius, to_bases), world_limit);
}

}  // namespace

bool is_wrecked(const Sight& sight, Team team) {
    return team != Team::none && sight.rules->mode().bases == Bases::capital_ships &&
           std::ranges::none_of(sight.contacts, [team](const Contact& contact) {
               return contact.kind == ContactKind::core && contact.team == team;
           });
}

Scenery::Scenery(const ViewStage& stage, const Rules& rules) {
    for (const Asteroid& asteroid : rules.terrain.asteroids()) rocks_.push_back(stage.rock(asteroid));
}

void Scenery::show(ViewStage& stage, const Sight& sight) const {
    Scene& scene = stage.scene();
    const Terrain& terrain = sight.rules->terrain;
    scene.objects.insert(scene.objects.end(), rocks_.begin(), rocks_.end());
    for (const Asteroid& asteroid : terrain.asteroids()) {
        if (within(asteroid.sphere.centre, scene.camera.position, shadow_range)) {
            scene.lighting.shadow_casters.push_back(asteroid.sphere);
        }
    }
    for (const PlacedStructure& placed : terrain.structures()) {
        const bool wrecked = is_wrecked(sight, placed.team);
        scene.objects.push_back({.model = &stage.model(stage.content()[placed.structure->shape]),
                                 .transform = Matrix::placing(placed.pose),
                                 .team_ramp = placed.team == Team::none ? Ramp::rust : team_ramp(placed.team),
                                 .glow = wrecked ? 0.1_fx : 0.88_fx,
                                 .extra_light = wrecked ? -0.15_fx : 0_fx,
                                 .faceted = true});
        for (const Engine& engine : wrecked ? std::span<const Engine>() : placed.structure->engines) {
            show_flame(stage, placed.pose, engine, exhaust_of(team_ramp(placed.team)), 0.4_fx);
        }
    }
}

Camera map_camera(const Rules& rules, const Orbit& orbit, Vec3 focus, Fixed pixel_aspect) {
    const Fixed height = std::min(map_radius(rules) * std::min(orbit.scale, 2_fx), world_limit) * 1.9_fx;
    const Vec3 centre = clamped(focus, world_box) * progress(orbit.scale, 1_fx, 0.5_fx);
    return Camera::orbiting(centre, world_limit, orbit.heading, orbit.elevation,
                            {.projection = Projection::parallel, .view_height = height, .pixel_aspect = pixel_aspect});
}

void dress_as_map(Scene& scene, const Rules& rules) {
    scene.lighting.ambient = 0.1_fx;
    scene.lighting.sun = {unit(scene.camera.basis.up - scene.camera.basis.forward), 0.25_fx};

    constexpr int rings = 4;
    constexpr int segments = 48;
    const auto point = [radius = map_radius(rules)](int ring, int segment) {
        const Angle angle = part_of_turn(segment, segments);
        return Vec3{radius * sin(angle), {}, radius * cos(angle)} * Fixed::ratio(ring, rings);
    };
    for (int segment = 0; segment < segments; ++segment) {
        if (segment % 4 == 0) scene.lines.push_back({point(0, segment), point(rings, segment), Ramp::cyan, 2, 2});
        for (int ring = 1; ring <= rings; ++ring) {
            const int shade = ring == rings ? 5 : 3;
            scene.lines.push_back({point(ring, segment), point(ring, segment + 1), Ramp::cyan, shade, shade});
        }
    }
}

}  // namespace farplane
