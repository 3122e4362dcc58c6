#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/render/framebuffer.hpp"
#include "client/render/palette.hpp"

namespace farplane::render {

// Red, green, blue and alpha bytes, row after row.
struct RgbaImage {
    Size size;
    std::vector<std::uint8_t> bytes;
};

// For anti-aliasing, draw a frame this many times as wide and as tall, and present it with as many `samples`.
inline constexpr int supersampling = 2;

// `samples` is 1, or `supersampling` to average each 2x2 pixels into one. Resizes the image as needed, so that one kept
// between frames costs no allocation.
void present(const Framebuffer& frame, const Palette& palette, RgbaImage& image, int samples = 1);

// The bytes of a PNG file.
[[nodiscard]] std::string encode_png(const RgbaImage& image);

}  // namespace farplane::render
