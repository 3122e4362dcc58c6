#pragma once

#include <string_view>

#include "client/render/framebuffer.hpp"

namespace farplane::tools {

inline constexpr render::Size smallest_size{320, 200};
inline constexpr render::Size largest_size{4096, 2400};

// "1920x1080". Throws BadInput.
[[nodiscard]] render::Size parse_size(std::string_view text);

}  // namespace farplane::tools
