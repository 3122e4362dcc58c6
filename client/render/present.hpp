#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/render/framebuffer.hpp"
#include "client/render/palette.hpp"

namespace farplane {

// Red, green, blue and alpha bytes, row after row.
struct RgbaImage {
    Size size;
    std::vector<std::uint8_t> bytes;
};

// For anti-aliasing, draw a frame this many times as wide and as tall, and present it with `supersampled`.
inline constexpr int supersampling = 2;

struct Presentation {
    int scale = 1;              // Whole pixels. A window leaves this to the GPU.
    bool supersampled = false;  // Averages each 2x2 pixels into one.
};

// Resizes the image as needed, so that one kept between frames costs no allocation.
void present(const Framebuffer& frame, const Palette& palette, RgbaImage& image, Presentation how = {});

// The bytes of a PNG file.
[[nodiscard]] std::string encode_png(const RgbaImage& image);

}  // namespace farplane
