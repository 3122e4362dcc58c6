#pragma once

#include <string_view>

#include "client/platform/picture.hpp"

namespace farplane {

inline constexpr PixelSize smallest_size{320, 200};
inline constexpr PixelSize largest_size{4096, 2400};

// "1920x1080". Throws BadInput.
[[nodiscard]] PixelSize parse_size(std::string_view text);

}  // namespace farplane
