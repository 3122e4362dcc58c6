#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace farplane::inline math {

__extension__ using Int128 = __int128;

// Divides by 2^bits to the nearest whole number; halves round up.
template <typename Integer>
[[nodiscard]] constexpr Integer shift_rounding(Integer value, int bits) {
    return (value + (Integer{1} << (bits - 1))) >> bits;
}

// The nearest int32 that can also be negated.
[[nodiscard]] constexpr std::int32_t saturate(std::int64_t value) {
    constexpr std::int64_t limit = std::numeric_limits<std::int32_t>::max();
    return static_cast<std::int32_t>(std::clamp(value, -limit, limit));
}

// The square root, rounded down.
[[nodiscard]] std::uint32_t square_root(std::uint64_t value);

}  // namespace farplane::inline math
