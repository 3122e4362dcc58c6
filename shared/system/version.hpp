#pragma once

#include <string_view>

namespace farplane::inline system {

// The release, such as "1.0.0".
[[nodiscard]] std::string_view program_version();

}  // namespace farplane::inline system
