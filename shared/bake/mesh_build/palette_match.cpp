#include "shared/bake/mesh_build/palette_match.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "shared/bake/mesh_import/double_vec3.hpp"
#include "shared/mesh/mesh.hpp"
#include "shared/mesh/ramp_colours.hpp"

namespace farplane::bake::mesh_build {
namespace {

constexpr auto fixed_ramps = static_cast<std::size_t>(mesh::Ramp::rock);
constexpr std::size_t steps_per_shade = 8;
constexpr std::size_t steps_per_ramp = mesh::full_tone * steps_per_shade + 1;

// The share of full light at which a face is also compared, since most of a model is not lit squarely.
constexpr double shadow = 0.6;

// The palette has few hues, so most colours fall between ramps. These say which way they had better fall.
constexpr struct MismatchWeights {
    double lightness = 0.3;
    double hue = 2.5;
    double warm_hue_toward_green = 10;  // Dark orange passes for amber, but dark yellow looks green.
    double lost_chroma = 4;             // A bright paint must not turn out drab.
    double gained_chroma = 0.5;
    double gained_chroma_if_vivid = 0.2;
} mismatch_weights;

constexpr double most_chroma_of_a_grey = 0.025;
constexpr double least_vivid_saturation = 0.15;  // chroma over lightness

DoubleVec3 srgb_of(mesh::Rgb colour) {
    return {colour.red / byte_white, colour.green / byte_white, colour.blue / byte_white};
}
Oklab oklab_of(DoubleVec3 srgb) { return Oklab::from(from_srgb(srgb.x, srgb.y, srgb.z)); }

// A ramp in finer steps than the palette's. It grows lighter all the way.
using FineRamp = std::array<Oklab, steps_per_ramp>;

FineRamp make_fine_ramp(mesh::RampColours colours) {
    const DoubleVec3 body = srgb_of(colours.body);
    const DoubleVec3 to_highlight = srgb_of(colours.highlight) - body;
    FineRamp ramp;
    for (std::size_t step = 0; step < ramp.size(); ++step) {
        const double shade = static_cast<double>(step) / steps_per_shade;
        const double past_body = (shade - mesh::body_shade) / (mesh::full_tone - mesh::body_shade);
        ramp[step] = oklab_of(past_body <= 0 ? body * (shade / mesh::body_shade) : body + to_highlight * past_body);
    }
    return ramp;
}

const FineRamp& fine_ramp(mesh::Ramp ramp) {
    static const auto ramps = [] {
        std::array<FineRamp, fixed_ramps> all;
        for (std::size_t i = 0; i < all.size(); ++i)
            all[i] = make_fine_ramp(mesh::standard_colours(static_cast<mesh::Ramp>(i)));
        return all;
    }();
    return ramps.at(static_cast<std::size_t>(ramp));
}

std::size_t step_as_light_as(const Oklab& colour, const FineRamp& ramp) {
    const auto step = std::ranges::lower_bound(ramp, colour.lightness, {}, &Oklab::lightness) - ramp.begin();
    return std::min(static_cast<std::size_t>(step), ramp.size() - 1);
}

double weight_of_chroma(const Oklab& shown, const Oklab& wanted) {
    if (wanted.chroma() < most_chroma_of_a_grey) return 1;
    if (shown.chroma() < wanted.chroma()) return mismatch_weights.lost_chroma;
    const bool is_vivid = wanted.chroma() > least_vivid_saturation * wanted.lightness;
    return is_vivid ? mismatch_weights.gained_chroma_if_vivid : mismatch_weights.gained_chroma;
}

double weight_of_hue(const Oklab& shown, const Oklab& wanted) {
    const bool is_warm = wanted.a > 0 && wanted.b > wanted.a;
    const bool is_greener = wanted.a * shown.b > wanted.b * shown.a;
    const double weight = is_warm && is_greener ? mismatch_weights.warm_hue_toward_green : mismatch_weights.hue;
    // The same turn of hue is a longer way where there is more chroma, which must not count against a vivid ramp.
    return shown.chroma() > wanted.chroma() ? weight * wanted.chroma() / shown.chroma() : weight;
}

// What is left of the distance across the plane of a and b, once the difference in chroma is taken out, is hue.
double weighted_squared_difference(const Oklab& shown, const Oklab& wanted) {
    const auto squared = [](double value) { return value * value; };
    const double of_chroma = squared(shown.chroma() - wanted.chroma());
    const double of_hue = squared(shown.a - wanted.a) + squared(shown.b - wanted.b) - of_chroma;
    return mismatch_weights.lightness * squared(shown.lightness - wanted.lightness) +
           weight_of_chroma(shown, wanted) * of_chroma + weight_of_hue(shown, wanted) * of_hue;
}

class LitColour {
public:
    explicit LitColour(mesh::Rgb colour)
        : in_light_(oklab_of(srgb_of(colour))), in_shadow_(oklab_of(srgb_of(colour) * shadow)) {}

    [[nodiscard]] double mismatch_with(mesh::Ramp ramp) const {
        const FineRamp& steps = fine_ramp(ramp);
        const std::size_t in_light = step_as_light_as(in_light_, steps);
        const auto in_shadow = static_cast<std::size_t>(static_cast<double>(in_light) * shadow);
        const double sum = weighted_squared_difference(steps[in_light], in_light_) +
                           weighted_squared_difference(steps[in_shadow], in_shadow_);
        return std::sqrt(std::max(sum, 0.0));
    }

private:
    Oklab in_light_;
    Oklab in_shadow_;
};

}  // namespace

// Björn Ottosson's definition: from linear sRGB to the responses of the eye's three cones, and from their cube roots.
Oklab Oklab::from(Colour colour) {
    const DoubleVec3 rgb{colour.red, colour.green, colour.blue};
    const DoubleVec3 cones{std::cbrt(dot(rgb, {0.4122214708, 0.5363325363, 0.0514459929})),
                           std::cbrt(dot(rgb, {0.2119034982, 0.6806995451, 0.1073969566})),
                           std::cbrt(dot(rgb, {0.0883024619, 0.2817188376, 0.6299787005}))};
    return {dot(cones, {0.2104542553, 0.7936177850, -0.0040720468}),
            dot(cones, {1.9779984951, -2.4285922050, 0.4505937099}),
            dot(cones, {0.0259040371, 0.7827717662, -0.8086757660})};
}

double Oklab::chroma() const { return std::sqrt(a * a + b * b); }

double difference(const Oklab& first, const Oklab& second) {
    return length(DoubleVec3{first.lightness - second.lightness, first.a - second.a, first.b - second.b});
}

bool are_same_paint(const Oklab& first, const Oklab& second) {
    constexpr double least_chroma_with_a_hue = 0.04;
    constexpr double most_lightness_between_greys = 0.1;
    constexpr double most_lightness_between_colours = 0.2;
    constexpr double most_hue_difference = 18 * std::numbers::pi / 180;
    constexpr double most_chroma_ratio = 1.8;

    const double lightness_difference = std::abs(first.lightness - second.lightness);
    const double duller = std::min(first.chroma(), second.chroma());
    const double stronger = std::max(first.chroma(), second.chroma());
    if (stronger < least_chroma_with_a_hue) return lightness_difference < most_lightness_between_greys;
    const bool has_same_hue =
        first.a * second.a + first.b * second.b > std::cos(most_hue_difference) * duller * stronger;
    return has_same_hue && stronger < duller * most_chroma_ratio &&
           lightness_difference < most_lightness_between_colours;
}

double mismatch(mesh::Ramp ramp, mesh::Rgb colour) { return LitColour(colour).mismatch_with(ramp); }

mesh::Ramp closest_ramp(mesh::Rgb colour) {
    const LitColour lit(colour);
    std::array<double, fixed_ramps> mismatches{};
    for (std::size_t i = 0; i < mismatches.size(); ++i) mismatches[i] = lit.mismatch_with(static_cast<mesh::Ramp>(i));
    return static_cast<mesh::Ramp>(std::ranges::min_element(mismatches) - mismatches.begin());
}

double shade_as_light_as(const Oklab& colour, mesh::Ramp ramp) {
    return static_cast<double>(step_as_light_as(colour, fine_ramp(ramp))) / steps_per_shade;
}

}  // namespace farplane::bake::mesh_build
