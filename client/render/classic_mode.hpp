#pragma once

#include <algorithm>

#include "client/render/framebuffer.hpp"

namespace farplane::render {

// The Classic look draws a frame of this size, and shows it stretched to 4:3.
inline constexpr Size classic_size{320, 200};

// The largest 4:3 that fits.
[[nodiscard]] constexpr Size classic_shown_in(Size window) {
    const int height = std::min(window.height, window.width * 3 / 4);
    return {height * 4 / 3, height};
}

}  // namespace farplane::render
