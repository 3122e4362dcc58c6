#include "client/view/effects/shields.hpp"

#include "client/view/colours.hpp"
#include "client/view/effects/impact.hpp"
#include "client/view/style.hpp"

// In these styles, a field "by radii" is of the camera's distance, counted in the entity's radii.

namespace farplane::view {
namespace {

// A ring that closes on a ship as it spawns, and stays while it is protected.
constexpr struct SpawnRingStyle {
    Fade newness_by_age{.none = 0.5_fx, .full = 0_fx};
    Linear brightness_by_newness{.base = 0.3_fx, .gain = 1_fx};
    Linear radii_by_newness_squared{.base = 1.3_fx, .gain = 2_fx};
    Fade brightness_by_radii{.none = 3_fx, .full = 8_fx};
} spawn_ring_style;

// A faceted bubble, which is faint at its rim and bright where it was hit.
constexpr struct ShieldStyle {
    mesh::Ramp ramp = mesh::Ramp::cyan;
    Fixed radii = 1.2_fx;
    Fixed core_glow = 0.16_fx;  // steady, while the core's generators stand
    Fraction glow_per_hit{1, 14};
    Fixed rim_brightness = 2_fx;
    Fixed hit_brightness = 0.6_fx;
    Fade hit_by_cosine{.none = 0.2_fx, .full = 1_fx};  // of the angle from a facet to the hit
    Fade hit_by_radii{.none = 0_fx, .full = 7_fx};
    Fixed hit_hidden_within_radii = 2_fx;
} shield_style;

void add_shield(const EntityInView& seen, Fixed glow, Fixed hit) {
    const ShieldStyle& style = shield_style;
    const mesh::MeshData& sphere = seen.builder.assets().shield_mesh();
    const Vec3 toward_eye = unit(seen.scene.camera.position - seen.position);
    for (const mesh::Face& face : sphere.faces) {
        render::Polygon facet{.ramp = style.ramp, .blend = render::Blend::add};
        Vec3 normal;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 corner = sphere.vertices[face.corners.at(i)];
            facet.corners.at(i) = seen.position + corner * (seen.radius * style.radii);
            normal += corner / 3;
        }
        const Fixed rim = 1_fx - abs(dot(normal, toward_eye));
        const Fixed near_hit = style.hit_by_cosine.at(dot(normal, seen.entity.hit_direction));
        facet.shades.fill(
            shade_for(glow * rim * style.rim_brightness + hit * near_hit * near_hit * style.hit_brightness));
        if (facet.shades[0] > 0) seen.scene.polygons.push_back(facet);
    }
}

}  // namespace

// The shield lights up while there is any, and after that sparks fly off the hull.
void add_hit(const EntityInView& seen) {
    const Fixed hit = seen.hit_strength();
    if (hit == 0_fx) return;
    if (within(seen.position, seen.scene.camera.position, seen.radius * shield_style.hit_hidden_within_radii)) return;
    if (seen.contact.shield > 0_fx) {
        const Fixed strength = hit * seen.detail * shield_style.hit_by_radii.at(seen.range / seen.radius);
        add_shield(seen, shield_style.glow_per_hit.of(strength), strength);
    } else {
        const Vec3 on_hull = seen.position + seen.entity.hit_direction * (seen.radius / 2);
        add_impact(seen.builder, on_hull, seen.entity.hit_direction, mesh::Ramp::fire, seen.entity.last_hit, seen.now);
    }
}

void add_core_shield(const EntityInView& seen) { add_shield(seen, shield_style.core_glow, 0_fx); }

void add_spawn_ring(const EntityInView& seen, mesh::Ramp ramp) {
    const SpawnRingStyle& style = spawn_ring_style;
    const Fixed newness = style.newness_by_age.at(seen.age());
    const Fade by_range{seen.radius * style.brightness_by_radii.none, seen.radius * style.brightness_by_radii.full};
    const Fixed brightness = style.brightness_by_newness.at(newness) * by_range.at(seen.range) * seen.nearness();
    if (brightness == 0_fx) return;
    seen.scene.glows.push_back({.position = seen.position,
                                .radius = seen.radius * style.radii_by_newness_squared.at(newness * newness),
                                .ramp = ramp,
                                .brightness = brightness,
                                .shape = render::Glow::Shape::ring});
}

}  // namespace farplane::view
