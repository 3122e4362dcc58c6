#include "client/view/tactical_map.hpp"

#include "client/view/style.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::view {
namespace {

constexpr struct MapStyle {
    Fixed margin_past_bases = 1000_fx;
    Fixed view_height = 1.9_fx;  // in the map's radii, before zooming
    Fixed widest_scale = 2_fx;
    Fade focus_by_scale{.none = 1_fx, .full = 0.5_fx};

    Fixed ambient = 0.1_fx;
    Fixed sun = 0.25_fx;

    mesh::Ramp grid_ramp = mesh::Ramp::cyan;
    int rings = 4;
    int segments = 48;
    int segments_per_spoke = 4;
    int spoke_shade = 2;
    int ring_shade = 3;
    int rim_shade = 5;
} map_style;

// The arena's radius, or more where the bases lie outside it.
Fixed map_radius(const sim::Rules& rules) {
    Fixed radius = rules.radius;
    if (rules.mode().bases != sim::Bases::none) {
        const Fixed to_bases = std::min(length(rules.bases[0]), sim::world_limit);
        radius = std::max(radius, to_bases + map_style.margin_past_bases);
    }
    return std::min(radius, sim::world_limit);
}

}  // namespace

render::Camera map_camera(const sim::Rules& rules, const Orbit& orbit, Vec3 focus, Fixed pixel_aspect) {
    const Fixed scale = std::min(orbit.scale, map_style.widest_scale);
    const Fixed shown_radius = std::min(map_radius(rules) * scale, sim::world_limit);
    const Vec3 centre = clamped(focus, sim::world_box) * map_style.focus_by_scale.at(orbit.scale);
    const render::Lens lens{.projection = render::Projection::parallel,
                            .view_height = shown_radius * map_style.view_height,
                            .pixel_aspect = pixel_aspect};
    return render::Camera::orbiting(centre, sim::world_limit, orbit.heading, orbit.elevation, lens);
}

void set_map_lighting(render::Scene& scene) {
    scene.lighting.ambient = map_style.ambient;
    scene.lighting.sun = {unit(scene.camera.basis.up - scene.camera.basis.forward), map_style.sun};
}

void add_map_grid(render::Scene& scene, const sim::Rules& rules) {
    const MapStyle& style = map_style;
    const Fixed radius = map_radius(rules);
    const auto point = [&](int ring, int segment) {
        const Angle angle = part_of_turn(segment, style.segments);
        return Vec3{radius * sin(angle), {}, radius * cos(angle)} * Fixed::ratio(ring, style.rings);
    };
    const auto add_line = [&](Vec3 from, Vec3 to, int shade) {
        scene.lines.push_back({from, to, style.grid_ramp, shade, shade});
    };
    for (int segment = 0; segment < style.segments; ++segment) {
        if (segment % style.segments_per_spoke == 0) {
            add_line(point(0, segment), point(style.rings, segment), style.spoke_shade);
        }
        for (int ring = 1; ring <= style.rings; ++ring) {
            const int shade = ring == style.rings ? style.rim_shade : style.ring_shade;
            add_line(point(ring, segment), point(ring, segment + 1), shade);
        }
    }
}

}  // namespace farplane::view
