#include "shared/bake/mesh_import/material.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace farplane::bake::mesh_import {
namespace {

constexpr int most_samples_along_a_side = 6;
constexpr double texels_between_samples = 2;

// A face is kept if one of its samples in this many is opaque.
constexpr std::size_t samples_per_opaque_sample = 3;

using UvSet = std::optional<Uv> Corner::*;

int samples_along_a_side(const Image& image, const std::array<Uv, 3>& triangle) {
    double longest = 0;
    for (std::size_t i = 0; i < triangle.size(); ++i) {
        const Uv from = triangle[i];
        const Uv to = triangle[(i + 1) % triangle.size()];
        longest = std::fmax(longest, std::hypot((to.u - from.u) * image.width(), (to.v - from.v) * image.height()));
    }
    return static_cast<int>(std::fmin(1 + longest / texels_between_samples, most_samples_along_a_side));
}

// Cuts the triangle into equal smaller ones, and takes the texel at the centre of each. The order of its corners makes
// no difference to those, so the two halves of a mirrored model come out alike.
void sample_triangle(const Texture& texture, const std::array<Uv, 3>& triangle, std::vector<Colour>& samples) {
    const int side = samples_along_a_side(*texture.image, triangle);
    const auto sample = [&](double toward_second, double toward_third) {
        const double b = toward_second / side;
        const double c = toward_third / side;
        samples.push_back(
            texture.at({triangle[0].u + (triangle[1].u - triangle[0].u) * b + (triangle[2].u - triangle[0].u) * c,
                        triangle[0].v + (triangle[1].v - triangle[0].v) * b + (triangle[2].v - triangle[0].v) * c}));
    };
    constexpr double third = 1.0 / 3;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; row + column < side; ++column) {
            sample(row + third, column + third);
            if (row + column + 1 < side) sample(row + 2 * third, column + 2 * third);
        }
    }
}

// Empty unless there is an image, and every corner has a place in it.
std::vector<Colour> sample_face(const Texture& texture, std::span<const Corner> corners, UvSet set) {
    std::vector<Colour> samples;
    const auto has_place = [set](const Corner& corner) { return (corner.*set).has_value(); };
    if (texture.image == nullptr || !std::ranges::all_of(corners, has_place)) return samples;
    const auto place = [&](std::size_t i) { return texture.transformed(*(corners[i].*set)); };
    for (std::size_t last = 2; last < corners.size(); ++last) {
        sample_triangle(texture, {place(0), place(last - 1), place(last)}, samples);
    }
    return samples;
}

// The colour that covers most of a face. A mean would be muddied by every stripe and rivet.
Colour median_of(std::vector<Colour>& samples) {
    Colour median;
    const auto middle = samples.begin() + std::ssize(samples) / 2;
    for (float Colour::* channel : {&Colour::red, &Colour::green, &Colour::blue}) {
        std::ranges::nth_element(samples, middle, {}, channel);
        median.*channel = (*middle).*channel;
    }
    return median;
}

// Lightness goes as the cube root of the light, and green is most of that.
float lightness_range_of(std::span<const Colour> samples) {
    const auto [darkest, lightest] = std::ranges::minmax(samples, {}, &Colour::green);
    return std::cbrt(lightest.green) - std::cbrt(darkest.green);
}

std::optional<FaceColour> base_colour(const Material& material, std::span<const Corner> corners) {
    Colour sum = no_light;
    for (const Corner& corner : corners) sum = sum + corner.colour;
    const Colour tint = material.base * sum * (1 / static_cast<float>(corners.size()));

    std::vector<Colour> samples = sample_face(material.base_texture, corners, &Corner::base_uv);
    const std::size_t taken = samples.size();
    if (taken == 0) return tint.alpha < material.alpha_cutoff ? std::nullopt : std::optional(FaceColour{tint});

    std::erase_if(samples, [&](Colour sample) { return sample.alpha * tint.alpha < material.alpha_cutoff; });
    if (samples.size() * samples_per_opaque_sample < taken) return std::nullopt;
    return FaceColour{
        .colour = tint * median_of(samples), .lightness_range = lightness_range_of(samples), .from_texture = true};
}

FaceColour emitted_colour(const Material& material, std::span<const Corner> corners) {
    if (material.emission_texture.image == nullptr) return {.colour = material.emission, .emitted = true};
    std::vector<Colour> samples = sample_face(material.emission_texture, corners, &Corner::emission_uv);
    const Colour texel = samples.empty() ? no_light : median_of(samples);
    return {.colour = material.emission * texel, .from_texture = true, .emitted = true};
}

}  // namespace

std::optional<FaceColour> colour_of_face(const Material& material, std::span<const Corner> corners) {
    std::optional<FaceColour> face = base_colour(material, corners);
    if (!face || material.unlit) return face;

    FaceColour emission = emitted_colour(material, corners);
    if (emission.colour.peak() >= material.glows_from) {
        // What is brighter than white keeps its hue.
        emission.colour = emission.colour * (1 / std::max(1.0F, emission.colour.peak()));
        return emission;
    }
    // A faint emission shows only where it is brighter than the surface.
    for (float Colour::* channel : {&Colour::red, &Colour::green, &Colour::blue}) {
        face->colour.*channel = std::max(face->colour.*channel, emission.colour.*channel);
    }
    return face;
}

}  // namespace farplane::bake::mesh_import
