#include "shared/math/vec3.hpp"

#include <bit>
#include <cstdlib>

namespace farplane::inline math {

Vec3 unit(WideVec3 v) {
    // The bitwise or has the same highest bit as the largest component.
    const auto largest = static_cast<std::uint64_t>(std::abs(v.x) | std::abs(v.y) | std::abs(v.z));
    if (largest == 0) return {};

    // With the largest component at 26 bits, the length is good to 25 bits and one reciprocal serves all three.
    constexpr int component_bits = 26;
    const int excess = 64 - std::countl_zero(largest) - component_bits;
    const auto rescale = [excess](std::int64_t c) { return excess > 0 ? c >> excess : c << -excess; };
    const WideVec3 scaled{rescale(v.x), rescale(v.y), rescale(v.z)};
    constexpr int reciprocal_bits = 56;
    const std::int64_t inverse = (std::int64_t{1} << reciprocal_bits) / length_raw(narrow(scaled));
    return narrow(shift_rounding(WideVec3{scaled.x * inverse, scaled.y * inverse, scaled.z * inverse},
                                 reciprocal_bits - Fixed::fraction_bits));
}

Vec3 perpendicular(Vec3 v) {
    const Vec3 not_parallel = abs(v.y) > abs(v.z) ? z_axis : y_axis;
    return unit(cross_raw(not_parallel, v));
}

}  // namespace farplane::inline math
