#pragma once

#include <cmath>

#include "shared/math/vec3.hpp"

namespace farplane::bake {

// A file may be in any unit and far from its origin, which fixed point cannot hold.
struct DoubleVec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    [[nodiscard]] static DoubleVec3 from(Vec3 v) { return {v.x.to_double(), v.y.to_double(), v.z.to_double()}; }

    // Each component must fit a Fixed.
    [[nodiscard]] Vec3 to_fixed() const {
        return {Fixed::from_double(x), Fixed::from_double(y), Fixed::from_double(z)};
    }

    friend bool operator==(DoubleVec3, DoubleVec3) = default;
    friend DoubleVec3 operator+(DoubleVec3 a, DoubleVec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend DoubleVec3 operator-(DoubleVec3 a, DoubleVec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend DoubleVec3 operator*(DoubleVec3 v, double scale) { return {v.x * scale, v.y * scale, v.z * scale}; }
    friend double dot(DoubleVec3 a, DoubleVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend double length(DoubleVec3 v) { return std::sqrt(dot(v, v)); }
    friend DoubleVec3 unit(DoubleVec3 v) { return v == DoubleVec3{} ? v : v * (1 / length(v)); }
    friend DoubleVec3 cross(DoubleVec3 a, DoubleVec3 b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
};

}  // namespace farplane::bake
