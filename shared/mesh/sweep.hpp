#pragma once

#include <optional>

#include "shared/math/vec3.hpp"

namespace farplane::mesh {

// Where a moving point first meets a surface.
struct Hit {
    Fixed fraction;  // of the move, 0 to 1
    Vec3 normal;
};

// The piece of a surface that is nearest to a point.
struct Proximity {
    Fixed distance;  // negative inside a sphere
    Vec3 away;       // length 1
};

// At least the length of a move, and under twice it.
[[nodiscard]] constexpr Fixed length_bound(Vec3 move) { return abs(move.x) + abs(move.y) + abs(move.z); }

// The share of a move after which a point touches a sphere at the origin: 0 if it starts inside. To sweep one sphere
// against another, add their radii and use their relative position and move. The move is at most 8,000 long.
[[nodiscard]] std::optional<Fixed> sweep_sphere(Vec3 start, Vec3 move, Fixed radius);

}  // namespace farplane::mesh
