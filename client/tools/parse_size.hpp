#pragma once

#include <string_view>

#include "client/render/framebuffer.hpp"

namespace farplane {

inline constexpr Size smallest_size{320, 200};
inline constexpr Size largest_size{4096, 2400};

// "1920x1080". Throws BadInput.
[[nodiscard]] Size parse_size(std::string_view text);

}  // namespace farplane
