#pragma once

#include <array>

#include "shared/bake/mesh_import/double_vec3.hpp"

namespace farplane::bake::mesh_import::gltf {

// Where the three axes and the origin go. As in glTF, a product applies right to left.
struct Transform {
    DoubleVec3 x{1, 0, 0};
    DoubleVec3 y{0, 1, 0};
    DoubleVec3 z{0, 0, 1};
    DoubleVec3 origin;

    [[nodiscard]] static Transform from_columns(const std::array<double, 16>& m) {
        return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    }

    // Scales, turns and then moves. The rotation is a quaternion, with its vector part first.
    [[nodiscard]] static Transform from_parts(DoubleVec3 translation, std::array<double, 4> rotation,
                                              DoubleVec3 scale) {
        const DoubleVec3 axis{rotation[0], rotation[1], rotation[2]};
        const double w = rotation[3];
        const double length_squared = dot(axis, axis) + w * w;
        const auto turned = [&](DoubleVec3 v) {
            return length_squared == 0 ? v : v + cross(axis, cross(axis, v) + v * w) * (2 / length_squared);
        };
        return {turned({scale.x, 0, 0}), turned({0, scale.y, 0}), turned({0, 0, scale.z}), translation};
    }

    [[nodiscard]] DoubleVec3 of_direction(DoubleVec3 v) const { return x * v.x + y * v.y + z * v.z; }
    [[nodiscard]] DoubleVec3 of_point(DoubleVec3 p) const { return of_direction(p) + origin; }
    [[nodiscard]] bool mirrors() const { return dot(cross(x, y), z) < 0; }

    friend Transform operator*(const Transform& second, const Transform& first) {
        return {second.of_direction(first.x), second.of_direction(first.y), second.of_direction(first.z),
                second.of_point(first.origin)};
    }
};

// The first three of some numbers.
[[nodiscard]] DoubleVec3 vector_of(const auto& numbers) { return {numbers[0], numbers[1], numbers[2]}; }

}  // namespace farplane::bake::mesh_import::gltf
