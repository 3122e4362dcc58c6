#include "shared/mesh/ramp_colours.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace farplane::mesh {
namespace {

constexpr std::array<RampColours, ramp_count> standard{{
    {{170, 170, 170}, {255, 255, 255}},  // grey
    {{92, 110, 142}, {154, 174, 210}},   // steel
    {{190, 160, 112}, {255, 242, 208}},  // sand
    {{200, 28, 34}, {255, 104, 88}},     // red
    {{250, 116, 16}, {255, 248, 190}},   // fire
    {{226, 196, 30}, {255, 255, 196}},   // yellow
    {{40, 200, 70}, {204, 255, 200}},    // green
    {{24, 190, 214}, {208, 255, 255}},   // cyan
    {{36, 80, 220}, {104, 160, 255}},    // blue
    {{160, 62, 220}, {244, 200, 255}},   // violet
    {{112, 132, 66}, {208, 222, 156}},   // olive
    {{160, 84, 50}, {240, 180, 136}},    // rust
    {{136, 122, 108}, {226, 212, 192}},  // rock
    {{84, 44, 128}, {190, 130, 210}},    // nebula
    {{30, 84, 124}, {120, 190, 210}},    // haze
    {{62, 130, 150}, {200, 236, 230}},   // planet
}};

// The colour with its strongest channel at 255. Black counts as grey.
std::array<int, 3> at_full_brightness(Rgb colour) {
    const int peak = std::max({colour.red, colour.green, colour.blue});
    if (peak == 0) return {255, 255, 255};
    return {colour.red * 255 / peak, colour.green * 255 / peak, colour.blue * 255 / peak};
}

}  // namespace

RampColours standard_colours(Ramp ramp) { return standard.at(static_cast<std::size_t>(ramp)); }

Ramp nearest_ramp(Rgb colour) {
    const auto wanted = at_full_brightness(colour);
    const auto difference = [&wanted](const RampColours& ramp) {
        const auto offered = at_full_brightness(ramp.body);
        int sum = 0;
        for (std::size_t i = 0; i < 3; ++i) sum += (wanted[i] - offered[i]) * (wanted[i] - offered[i]);
        return sum;
    };
    constexpr Ramp first_recoloured = Ramp::rock;
    const auto candidates = std::span(standard).first(static_cast<std::size_t>(first_recoloured));
    const auto nearest = std::ranges::min_element(candidates, {}, difference);
    return static_cast<Ramp>(nearest - candidates.begin());
}

}  // namespace farplane::mesh
