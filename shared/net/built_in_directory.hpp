#pragma once

#include <string_view>

namespace farplane::net {

// The URL that a packager gave as -DFARPLANE_DIRECTORY, or nothing. Like any other, it is contacted only when the user
// asks.
[[nodiscard]] std::string_view built_in_directory();

}  // namespace farplane::net
