#include "shared/mesh/sweep.hpp"

namespace farplane::mesh {

std::optional<Fixed> sweep_sphere(Vec3 start, Vec3 move, Fixed radius) {
    const std::uint64_t start_squared = length_squared_raw(start);
    if (start_squared <= squared_raw(radius)) return Fixed{};
    // Most spheres are out of reach, and this test needs no square root.
    const Fixed reach = radius + length_bound(move);
    if (start_squared > squared_raw(reach)) return std::nullopt;
    const std::int64_t toward = -dot_raw(start, move);
    if (toward <= 0) return std::nullopt;

    // Lengths are measured along the line of the move, where they cannot overflow: first to the point closest to the
    // centre, and then back from there to the sphere's surface.
    const std::int64_t travel = length_raw(move);
    const std::int64_t closest = toward / travel;
    if (closest > travel + radius.raw) return std::nullopt;
    const auto closest_squared = static_cast<std::uint64_t>(closest * closest);
    const std::uint64_t miss_squared = start_squared - std::min(start_squared, closest_squared);
    if (miss_squared > squared_raw(radius)) return std::nullopt;
    const std::int64_t entry = closest - square_root(squared_raw(radius) - miss_squared);
    if (entry > travel) return std::nullopt;
    return Fixed::ratio(std::max<std::int64_t>(entry, 0), travel);
}

}  // namespace farplane::mesh
