#include "client/view/sky/nebula.hpp"

#include <cstdlib>
#include <utility>

#include "client/view/sky/noise.hpp"
#include "client/view/sky/rays.hpp"
#include "client/view/style.hpp"

namespace farplane::view {
namespace {

constexpr struct NebulaStyle {
    Fixed frequency = 2.1_fx;  // of the whole pattern: each layer's own is on top of this
    Fixed warp = 0.3_fx;
    Fixed pole_tilt = 0.6_fx;
    Fixed empty_brightness = 0.05_fx;
    Fixed cloud_brightness = 0.85_fx;

    Fixed glare_chord = 0.95_fx;  // how far the sun's glare reaches, on the unit sphere
    Fixed glare_brightness = 0.36_fx;
    Fraction glare_on_cloud{1, 4};
    Fixed planet_glow_radii = 1.3_fx;
    Fixed planet_glow_brightness = 0.16_fx;

    // Where the sky takes the arena's haze ramp in place of its nebula ramp.
    NoiseLayer haze{.frequency = 0.7_fx, .octaves = 3, .seed_offset = 40};
    Fraction haze_lost_in_cloud{1, 3};
    Fade haze_by_noise{.none = 0.22_fx, .full = 0.52_fx};
} nebula_style;

constexpr struct CloudStyle {
    NoiseLayer density{.frequency = 1_fx, .octaves = 6, .seed_offset = 0};
    Fade plane_by_sine{.none = 0.75_fx, .full = 0_fx};  // of the angle from the galaxy's plane
    Fixed density_in_plane = 0.17_fx;
    Fixed density_per_cover = 0.36_fx;
    Fade bank_by_density{.none = 0.52_fx, .full = 1.2_fx};
    Fixed thin_bank_lift = 0.35_fx;
    Fixed brightness = 0.8_fx;

    NoiseLayer dust{.frequency = 1.5_fx, .octaves = 5, .seed_offset = 20};
    Fixed lane_half_width = 0.13_fx;
    Interval brightness_by_clearness{0.45_fx, 1_fx};
} cloud_style;

// The faces are +x, -x, +y, -y, +z and -z. Neighbouring faces both hold the texels of the edge between them, so there
// is no seam.
constexpr int face_cells = 128;
constexpr int face_side = face_cells + 1;
constexpr int face_count = 6;
constexpr int mix_shift = 16;

Vec3 direction_of(int face, int column, int row) {
    const Fixed u = Fixed::ratio(2 * column - face_cells, face_cells);
    const Fixed v = Fixed::ratio(2 * row - face_cells, face_cells);
    const Fixed w = face % 2 == 0 ? 1_fx : -1_fx;
    const int axis = face / 2;
    if (axis == 0) return unit(Vec3{w, u, v});
    if (axis == 1) return unit(Vec3{u, w, v});
    return unit(Vec3{u, v, w});
}

// From 1 at `inner` from the centre to nothing at `outer`. Both are chords of the unit sphere.
Fixed halo(Vec3 direction, Vec3 centre, Fixed inner, Fixed outer) {
    if (!within(direction, centre, outer)) return {};
    const Fixed near = inverse_lerp(distance(direction, centre), outer, inner);
    return near * near * near;
}

class CloudPainter {
public:
    explicit CloudPainter(const sim::Sky& sky)
        : sky_(sky),
          pole_(galactic_pole(sky)),
          sun_(unit(sky.toward_sun)),
          planet_(unit(sky.toward_planet)),
          planet_chord_(to_fixed(sin(sky.planet_radius / 2)) * 2) {}

    [[nodiscard]] std::uint32_t texel(Vec3 direction) const {
        const NebulaStyle& style = nebula_style;
        const Vec3 point = domain_warped(direction * style.frequency, style.warp, sky_.seed);
        const Fixed glare = halo(direction, sun_, 0_fx, style.glare_chord);
        const Fixed cloud = clouds(direction, point);
        const Fixed lit_cloud = cloud * (style.cloud_brightness + style.glare_on_cloud.of(glare));
        const Fixed light =
            style.empty_brightness + lit_cloud + glare * style.glare_brightness + planet_glow(direction);
        const Fixed haze = style.haze_by_noise.at(style.haze.at(point, sky_.seed) - style.haze_lost_in_cloud.of(cloud));

        const int brightness = (std::min(light, 1_fx) * render::DitheredGradient::full_brightness).round();
        const int mix = (smoothstep(haze) * render::DitheredGradient::full_mix).round();
        return static_cast<std::uint32_t>(brightness | (mix << mix_shift));
    }

private:
    [[nodiscard]] Fixed planet_glow(Vec3 direction) const {
        if (sky_.planet_radius == Angle{}) return {};
        const Fixed outer = planet_chord_ * nebula_style.planet_glow_radii;
        return halo(direction, planet_, planet_chord_, outer) * nebula_style.planet_glow_brightness;
    }

    // Bright banks along the galaxy's plane, cut by lanes of dark dust.
    [[nodiscard]] Fixed clouds(Vec3 direction, Vec3 point) const {
        const CloudStyle& style = cloud_style;
        const Fixed in_plane = smoothstep(style.plane_by_sine.at(abs(dot(direction, pole_))));
        const Fixed density = style.density.at(point, sky_.seed) + in_plane * style.density_in_plane +
                              sky_.nebula_cover * style.density_per_cover;
        const Fixed bank = style.bank_by_density.at(density);
        if (bank == 0_fx) return {};

        // A lane follows the contour where the dust's noise is a half.
        const Fixed from_lane = abs(style.dust.at(point, sky_.seed) - 0.5_fx);
        const Fixed clearness = smoothstep(inverse_lerp(from_lane, 0_fx, style.lane_half_width));
        return bank * (bank + style.thin_bank_lift) * style.brightness * style.brightness_by_clearness.at(clearness);
    }

    const sim::Sky& sky_;
    Vec3 pole_;
    Vec3 sun_;
    Vec3 planet_;
    Fixed planet_chord_;
};

// A place between texels has this many fractional bits.
constexpr int weight_bits = 8;
constexpr std::uint32_t full_weight = 1 << weight_bits;

std::uint32_t lerp_texels(std::uint32_t from, std::uint32_t to, std::uint32_t weight) {
    constexpr std::uint32_t both_bytes = 0xFF | (0xFF << mix_shift);
    return ((from * (full_weight - weight) + to * weight) >> weight_bits) & both_bytes;
}

// The direction's two lesser components, then its greatest, and the axis that the greatest lies along.
std::pair<WideVec3, int> by_major_axis(WideVec3 direction) {
    const auto [x, y, z] = direction;
    if (std::abs(x) >= std::max(std::abs(y), std::abs(z))) return {{y, z, x}, 0};
    if (std::abs(y) >= std::abs(z)) return {{x, z, y}, 1};
    return {direction, 2};
}

// A bilinear look-up in the cube map.
render::DitheredGradient::Sample sample_toward(const std::uint32_t* texels, WideVec3 direction) {
    const auto [components, axis] = by_major_axis(direction);
    const auto [u, v, w] = components;
    const auto face = static_cast<std::uint32_t>(axis * 2 + (w < 0));

    // u and v run from -depth to depth across the face. Adding 1 keeps them short of its last texel.
    constexpr int scale_bits = 40;
    const std::int64_t depth = std::abs(w) + 1;
    const std::int64_t scale = (std::int64_t{face_cells / 2} << (scale_bits + weight_bits)) / depth;
    const auto column = static_cast<std::uint32_t>(((u + depth) * scale) >> scale_bits);
    const auto row = static_cast<std::uint32_t>(((v + depth) * scale) >> scale_bits);

    const std::uint32_t* const texel =
        &texels[(face * face_side + row / full_weight) * face_side + column / full_weight];
    const std::uint32_t upper = lerp_texels(texel[0], texel[1], column % full_weight);
    const std::uint32_t lower = lerp_texels(texel[face_side], texel[face_side + 1], column % full_weight);
    const std::uint32_t packed = lerp_texels(upper, lower, row % full_weight);
    return {.brightness = static_cast<std::uint8_t>(packed), .mix = static_cast<std::uint8_t>(packed >> mix_shift)};
}

}  // namespace

Vec3 galactic_pole(const sim::Sky& sky) { return unit(y_axis + Random(sky.seed).direction() * nebula_style.pole_tilt); }

Nebula::Nebula(const sim::Sky& sky) {
    const CloudPainter painter(sky);
    texels_.reserve(face_count * face_side * face_side);
    for (int face = 0; face < face_count; ++face) {
        for (int row = 0; row < face_side; ++row) {
            for (int column = 0; column < face_side; ++column) {
                texels_.push_back(painter.texel(direction_of(face, column, row)));
            }
        }
    }
}

void Nebula::sample(const render::Viewport& viewport, render::DitheredGradient& gradient) const {
    const Rays rays(viewport);
    const std::uint32_t* const texels = texels_.data();  // Copies, which the stores cannot alias.
    const int cell = gradient.cell();
    const int columns = gradient.columns();
    for (int row = 0; row < gradient.rows(); ++row) {
        render::DitheredGradient::Sample* const samples = &gradient.at(0, row);
        for (int column = 0; column < columns; ++column)
            samples[column] = sample_toward(texels, rays.through(column * cell, row * cell));
    }
}

}  // namespace farplane::view
