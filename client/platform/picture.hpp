#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

namespace farplane {

struct PixelSize {
    int width = 0;
    int height = 0;

    friend constexpr bool operator==(PixelSize, PixelSize) = default;
};

// Borrowed pixels: rows from the top, each pixel the bytes red, green, blue and alpha.
struct Picture {
    PixelSize size;
    std::span<const std::byte> rgba;
};

// Needs no display. Throws Failure.
void save_png(const std::filesystem::path& file, const Picture& picture);

}  // namespace farplane
