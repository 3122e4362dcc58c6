#include "client/render/pipeline/lighting.hpp"

namespace farplane::render {
namespace {

constexpr int coarse_bits = 8;
constexpr int coarse_shift = Fixed::fraction_bits - coarse_bits;

// A light is left out where it adds less than 1/faintest, which is a thirtieth of a shade.
constexpr int faintest = 512;

// A light counts as directional where that errs by about this much at most: an eighth of a shade.
constexpr std::int64_t directional_error = (1 << intensity_bits) / 128;

std::int32_t intensity_of(Fixed value) {
    return clamp_to_short(shift_rounding(std::int64_t{value.raw}, Fixed::fraction_bits - intensity_bits));
}

// `span` is at least the sum of the other three lengths.
LocalPoint local_point(WideVec3 offset, std::int64_t object_radius, std::int64_t size, std::int64_t span) {
    const int excess = excess_bits(span, lane_bits);
    return {to_lanes(shift_down(offset, excess)), static_cast<std::int32_t>(shift_down(object_radius, excess)),
            static_cast<std::int32_t>(shift_down(size, excess))};
}

// A square root that is never too small, and at most 0.2% and two units too large: ample for a light's distance.
std::int64_t rough_root(std::int64_t squared) {
    constexpr int index_bits = 10;
    constexpr int root_bits = 10;
    static constexpr auto roots = [] {
        std::array<std::uint16_t, 1 << index_bits> table{};
        std::uint32_t root = 0;
        for (std::uint32_t index = 0; index < table.size(); ++index) {
            while (root * root < (index + 1) << (2 * root_bits)) ++root;
            table[index] = static_cast<std::uint16_t>(root);
        }
        return table;
    }();
    const int half_shift = std::max(0, (excess_bits(squared | 1, index_bits) + 1) >> 1);
    const std::int64_t root = roots[static_cast<std::size_t>(squared >> (2 * half_shift))];
    return ((root << half_shift) >> root_bits) + 1;
}

std::int64_t length_of(WideVec3 v) { return rough_root(wide_dot(v, v)); }

}  // namespace

void FrameLights::prepare(const Lighting& lighting, const RenderOptions& options, const Viewport& viewport) {
    const auto coarse_position = [&](Vec3 point) { return shift_down(viewport.to_camera(point), coarse_shift); };
    ambient_ = lighting.ambient;
    sun_basis_ = Basis::looking(unit(viewport.turn_to_camera(widen(lighting.sun.toward))));
    sun_ = intensity_of(lighting.sun.intensity);
    specular_ = options.specular && sun_ > 0 ? intensity_of(lighting.specular) : 0;
    parallel_ = viewport.parallel();

    point_lights_.clear();
    for (const PointLight& light : lighting.points) {
        const std::int32_t intensity = intensity_of(light.intensity);
        const std::int64_t half_distance = light.half_distance.raw >> coarse_shift;
        // The falloff solved for the distance at which the light is too faint.
        const Fixed half_distances = sqrt(std::clamp(light.intensity, 0_fx, 8_fx) * faintest - 1_fx);
        const std::int64_t reach = (half_distance * half_distances.raw) >> Fixed::fraction_bits;
        if (reach > 0) point_lights_.push_back({coarse_position(light.position), reach, half_distance, intensity});
    }

    casters_.clear();
    if (!options.shadows) return;
    for (const Sphere& body : lighting.shadow_casters) {
        const WideVec3 position = coarse_position(body.centre);
        casters_.push_back({across_sun(position), position, body.radius.raw >> coarse_shift});
    }
}

[[gnu::flatten]] void FrameLights::lights_on(const Placement& placement, const ObjectSpace& space,
                                             ObjectLights& lights) const {
    lights.positions = space.position_matrix();
    lights.normalise = !placement.is_uniform;
    lights.normals = lights.normalise ? space.normal_matrix() : lights.positions;
    lights.ambient = clamp_to_short(intensity_of(ambient_) + intensity_of(placement.object->extra_light));
    lights.toward_sun = to_shorts(shift_down(widen(sun_basis_.forward), Fixed::fraction_bits - fraction_bits));
    lights.sun = sun_;
    lights.specular = specular_;

    const WideVec3 centre = shift_down(placement.centre, coarse_shift);
    const std::int64_t radius = (placement.radius >> coarse_shift) + 1;
    if (specular_ != 0) {
        lights.eye = parallel_ ? LocalPoint{{0, 0, -lane_one}}
                               : local_point(WideVec3{} - centre, radius, 0, length_of(centre) + radius);
    }
    add_point_lights(centre, radius, lights);
    add_shadows(centre, radius, lights);
}

void FrameLights::add_point_lights(WideVec3 centre, std::int64_t radius, ObjectLights& lights) const {
    lights.distant_lights.clear();
    lights.near_lights.clear();
    for (const PreparedLight& light : point_lights_) {
        const WideVec3 offset = light.position - centre;
        const std::int64_t squared = wide_dot(offset, offset);
        if (squared >= (light.reach + radius) * (light.reach + radius)) continue;

        const std::int64_t distance = rough_root(squared);
        const std::int64_t half_squared = light.half_distance * light.half_distance;
        const std::int64_t arriving = light.intensity * half_squared / (half_squared + squared);
        const bool is_as_good_as_directional =
            distance > 2 * radius && arriving * radius < directional_error * distance;
        if (is_as_good_as_directional) {
            constexpr int bits = 32;
            lights.distant_lights.push_back(to_shorts(scaled(offset, (arriving << bits) / distance, bits)));
        } else {
            const std::int64_t span = distance + radius + light.half_distance;
            lights.near_lights.push_back({local_point(offset, radius, light.half_distance, span), light.intensity});
        }
    }
}

void FrameLights::add_shadows(WideVec3 centre, std::int64_t radius, ObjectLights& lights) const {
    lights.shadows.clear();
    if (casters_.empty()) return;
    const WideVec3 place = across_sun(centre);
    for (const ShadowCaster& caster : casters_) {
        const auto [x, y, ahead] = caster.across_sun - place;
        const std::int64_t touching = caster.radius + radius;
        if (x * x + y * y >= touching * touching || ahead <= -radius) continue;

        // Sliding a far body along the sun's rays casts the same shadow, with smaller numbers.
        const std::int64_t slide = std::max<std::int64_t>(0, ahead - 2 * radius);
        const WideVec3 offset =
            caster.position - centre - scaled(widen(sun_basis_.forward), slide, Fixed::fraction_bits);
        lights.shadows.push_back(local_point(offset, radius, caster.radius, length_of(offset) + touching));
    }
}

WideVec3 FrameLights::across_sun(WideVec3 point) const {
    const auto along = [point](Vec3 axis) { return wide_dot(point, widen(axis)) >> Fixed::fraction_bits; };
    return {along(sun_basis_.right), along(sun_basis_.up), along(sun_basis_.forward)};
}

}  // namespace farplane::render
