#pragma once

#include <cstddef>

namespace farplane {

// What this process holds in RAM now.
[[nodiscard]] std::size_t resident_bytes();

}  // namespace farplane
