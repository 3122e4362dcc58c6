#pragma once

#include <algorithm>

#include "shared/mesh/ramp.hpp"

namespace farplane::bake {

// In linear light, where colours may be multiplied and mixed. White is 1, and an alpha of 1 is opaque.
struct Colour {
    float red = 1;
    float green = 1;
    float blue = 1;
    float alpha = 1;

    [[nodiscard]] float peak() const { return std::max({red, green, blue}); }

    friend Colour operator*(Colour a, Colour b) {
        return {a.red * b.red, a.green * b.green, a.blue * b.blue, a.alpha * b.alpha};
    }
    friend Colour operator*(Colour a, float scale) { return a * Colour{scale, scale, scale, scale}; }
    friend Colour operator+(Colour a, Colour b) {
        return {a.red + b.red, a.green + b.green, a.blue + b.blue, a.alpha + b.alpha};
    }
};

inline constexpr Colour no_light{0, 0, 0, 0};

// The brightest channel of a colour that is stored in bytes.
inline constexpr double byte_white = 255;

// Each takes channels from 0 to 1, and clamps any other value. sRGB is what a colour picker shows.
[[nodiscard]] Colour from_linear(double red, double green, double blue, double alpha = 1);
[[nodiscard]] Colour from_srgb(double red, double green, double blue);

// For formats whose files have channels either from 0 to 1 or from 0 to 255, and do not say which.
[[nodiscard]] Colour from_srgb_in_either_range(double red, double green, double blue);

[[nodiscard]] Colour from_rgb(mesh::Rgb colour);
[[nodiscard]] mesh::Rgb to_rgb(Colour colour);

}  // namespace farplane::bake
