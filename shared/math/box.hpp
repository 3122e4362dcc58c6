#pragma once

#include "shared/math/vec3.hpp"

namespace farplane::inline math {

// Aligned with the axes. Both corners are inside.
struct Box {
    Vec3 low;
    Vec3 high;

    [[nodiscard]] static constexpr Box at(Vec3 point) { return {point, point}; }
};

[[nodiscard]] constexpr Box merged(const Box& a, const Box& b) {
    return {{std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y), std::min(a.low.z, b.low.z)},
            {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y), std::max(a.high.z, b.high.z)}};
}

[[nodiscard]] constexpr Box spanning(Vec3 a, Vec3 b) { return merged(Box::at(a), Box::at(b)); }

[[nodiscard]] constexpr Box grown(const Box& box, Fixed margin) {
    const Vec3 corner{margin, margin, margin};
    return {box.low - corner, box.high + corner};
}

[[nodiscard]] constexpr Box box_of(const Sphere& sphere) { return grown(Box::at(sphere.centre), sphere.radius); }

// Without branches: which axis separates two boxes cannot be predicted.
[[nodiscard]] constexpr bool overlap(const Box& a, const Box& b) {
    return ((a.low.x.raw <= b.high.x.raw) & (b.low.x.raw <= a.high.x.raw) & (a.low.y.raw <= b.high.y.raw) &
            (b.low.y.raw <= a.high.y.raw) & (a.low.z.raw <= b.high.z.raw) & (b.low.z.raw <= a.high.z.raw)) != 0;
}

[[nodiscard]] constexpr bool overlap(const Sphere& a, const Sphere& b) {
    return within(a.centre, b.centre, a.radius + b.radius);
}

// The point of the box that is nearest to `point`.
[[nodiscard]] constexpr Vec3 clamped(Vec3 point, const Box& box) {
    return {std::clamp(point.x, box.low.x, box.high.x), std::clamp(point.y, box.low.y, box.high.y),
            std::clamp(point.z, box.low.z, box.high.z)};
}

}  // namespace farplane::inline math
