#include "client/view/sky/nebula.hpp"

#include <array>
#include <cstdlib>

#include "client/view/motion.hpp"
#include "client/view/sky/noise.hpp"
#include "client/view/sky/rays.hpp"
#include "shared/math/random.hpp"

namespace farplane {
namespace {

// Neighbouring faces both hold the texels of the edge between them, so there is no seam.
constexpr int face_cells = 128;
constexpr int face_side = face_cells + 1;
constexpr int face_count = 6;

Vec3 direction_of(int face, int column, int row) {
    const Fixed u = Fixed::ratio(2 * column - face_cells, face_cells);
    const Fixed v = Fixed::ratio(2 * row - face_cells, face_cells);
    const Fixed w = face % 2 == 0 ? 1_fx : -1_fx;
    return unit(face < 2 ? Vec3{w, u, v} : face < 4 ? Vec3{u, w, v} : Vec3{u, v, w});
}

// From 1 at `inner` from the centre to nothing at `outer`. Both are chords of the unit sphere.
Fixed halo(Vec3 direction, Vec3 centre, Fixed inner, Fixed outer) {
    if (!within(direction, centre, outer)) return {};
    const Fixed near = progress(distance(direction, centre), outer, inner);
    return near * near * near;
}

class CloudPainter {
public:
    explicit CloudPainter(const Sky& sky)
        : sky_(sky),
          pole_(galactic_pole(sky)),
          sun_(unit(sky.toward_sun)),
          planet_(unit(sky.toward_planet)),
          planet_chord_(to_fixed(sin(sky.planet_radius / 2)) * 2) {}

    [[nodiscard]] std::uint32_t texel(Vec3 direction) const {
        const Vec3 point = swirled(direction * 2.1_fx, 0.3_fx, sky_.seed);
        const Fixed air = sky_.planet_radius == Angle{}
                              ? 0_fx
                              : halo(direction, planet_, planet_chord_, planet_chord_ * 1.3_fx) * 0.16_fx;
        const Fixed glare = halo(direction, sun_, 0_fx, 0.95_fx);
        const Fixed cloud = clouds(direction, point);
        const Fixed light = 0.05_fx + cloud * (0.85_fx + glare / 4) + glare * 0.36_fx + air;
        const Fixed hue = progress(fractal_noise(point * 0.7_fx, 3, sky_.seed + 40) - cloud / 3, 0.22_fx, 0.52_fx);
        return static_cast<std::uint32_t>((std::min(light, 1_fx) * 240).round() | (smoothstep(hue) * 255).round()
                                                                                      << 16);
    }

private:
    // Bright banks along the galaxy's plane, cut by lanes of dark dust.
    [[nodiscard]] Fixed clouds(Vec3 direction, Vec3 point) const {
        const Fixed band = smoothstep(progress(abs(dot(direction, pole_)), 0.75_fx, 0_fx));
        const Fixed density = fractal_noise(point, 6, sky_.seed) + band * 0.17_fx + sky_.nebula_cover * 0.36_fx;
        const Fixed bank = progress(density, 0.52_fx, 1.2_fx);
        if (bank == 0_fx) return {};
        const Fixed dust = abs(fractal_noise(point * 1.5_fx, 5, sky_.seed + 20) - 0.5_fx);
        return bank * (bank + 0.35_fx) * 0.8_fx * lerp(0.45_fx, 1_fx, smoothstep(progress(dust, 0_fx, 0.13_fx)));
    }

    const Sky& sky_;
    Vec3 pole_;
    Vec3 sun_;
    Vec3 planet_;
    Fixed planet_chord_;
};

// Of two packed texels, by 0 to 256.
std::uint32_t between(std::uint32_t from, std::uint32_t to, std::uint32_t weight) {
    return (from * (256 - weight) + to * weight) >> 8 & 0x00FF00FF;
}

Wash::Sample sample_toward(const std::uint32_t* texels, WideVec3 direction) {
    const auto [x, y, z] = direction;
    const int axis = std::abs(x) >= std::max(std::abs(y), std::abs(z)) ? 0 : std::abs(y) >= std::abs(z) ? 1 : 2;
    const auto [u, v, w] = axis == 0 ? WideVec3{y, z, x} : axis == 1 ? WideVec3{x, z, y} : direction;

    // With 8 fractional bits, and short of the last texel.
    const std::int64_t depth = std::abs(w) + 1;
    const std::int64_t scale = (std::int64_t{face_cells} << 47) / depth;
    const auto column = static_cast<std::uint32_t>((u + depth) * scale >> 40);
    const auto row = static_cast<std::uint32_t>((v + depth) * scale >> 40);

    const auto face = static_cast<std::uint32_t>(axis * 2 + (w < 0));
    const std::uint32_t* const texel = &texels[(face * face_side + (row >> 8)) * face_side + (column >> 8)];
    const std::uint32_t both = between(between(texel[0], texel[1], column & 255),
                                       between(texel[face_side], texel[face_side + 1], column & 255), row & 255);
    return {static_cast<std::uint8_t>(both), static_cast<std::uint8_t>(both >> 16)};
}

}  // namespace

Vec3 galactic_pole(const Sky& sky) { return unit(y_axis + Random(sky.seed).direction() * 0.6_fx); }

Nebula::Nebula(const Sky& sky) {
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

void Nebula::sample(const Viewport& viewport, Wash& wash) const {
    const Rays rays(viewport);
    const std::uint32_t* const texels = texels_.data();  // Copies, which the stores cannot alias.
    const int cell = wash.cell();
    const int columns = wash.columns();
    for (int row = 0; row < wash.rows(); ++row) {
        Wash::Sample* const samples = &wash.at(0, row);
        for (int column = 0; column < columns; ++column)
            samples[column] = sample_toward(texels, rays.through(column * cell, row * cell));
    }
}

}  // namespace farplane
