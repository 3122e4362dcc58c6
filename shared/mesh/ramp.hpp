#pragma once

#include <cstdint>

namespace farplane::mesh {

struct Rgb {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    friend constexpr bool operator==(Rgb, Rgb) = default;
};

// One of the palette's 16 runs of 16 shades. An arena gives the last four their colours.
enum class Ramp : std::uint8_t {
    grey,
    steel,
    sand,
    red,
    fire,
    yellow,
    green,
    cyan,
    blue,
    violet,
    olive,
    rust,
    rock,
    nebula,
    haze,
    planet,
};

inline constexpr int ramp_count = 16;
inline constexpr int shades_per_ramp = 16;

}  // namespace farplane::mesh
