#include "shared/bake/mesh_import/colour.hpp"

#include <array>
#include <cmath>
#include <cstdint>

namespace farplane::bake {
namespace {

// sRGB's curve is a straight line near black, and a power above that.
constexpr double srgb_slope = 12.92;
constexpr double srgb_knee = 0.04045;
constexpr double srgb_offset = 0.055;
constexpr double srgb_power = 2.4;

// What is not a number counts as 0.
double within_unit(double value) { return value > 0 ? std::min(value, 1.0) : 0; }

double srgb_to_linear(double channel) {
    const double value = within_unit(channel);
    return value <= srgb_knee ? value / srgb_slope : std::pow((value + srgb_offset) / (1 + srgb_offset), srgb_power);
}

std::uint8_t linear_to_byte(double channel) {
    const double value = within_unit(channel);
    const bool is_on_line = value <= srgb_knee / srgb_slope;
    const double srgb =
        is_on_line ? value * srgb_slope : (1 + srgb_offset) * std::pow(value, 1 / srgb_power) - srgb_offset;
    return static_cast<std::uint8_t>(std::lround(srgb * byte_white));
}

}  // namespace

Colour from_linear(double red, double green, double blue, double alpha) {
    const auto channel = [](double value) { return static_cast<float>(within_unit(value)); };
    return {channel(red), channel(green), channel(blue), channel(alpha)};
}

Colour from_srgb(double red, double green, double blue) {
    return from_linear(srgb_to_linear(red), srgb_to_linear(green), srgb_to_linear(blue));
}

Colour from_srgb_in_either_range(double red, double green, double blue) {
    constexpr double least_byte = 2;  // Rounding can leave a fraction just over 1.
    const double white = std::max({red, green, blue}) >= least_byte ? byte_white : 1;
    return from_srgb(red / white, green / white, blue / white);
}

Colour from_rgb(mesh::Rgb colour) {
    static const auto linear = [] {
        std::array<float, 256> table{};
        for (int byte = 0; float& entry : table) entry = static_cast<float>(srgb_to_linear(byte++ / byte_white));
        return table;
    }();
    return {linear[colour.red], linear[colour.green], linear[colour.blue]};
}

mesh::Rgb to_rgb(Colour colour) {
    return {linear_to_byte(colour.red), linear_to_byte(colour.green), linear_to_byte(colour.blue)};
}

}  // namespace farplane::bake
