#include "client/view/hulls/outline.hpp"

#include <algorithm>

namespace farplane::view {

Outline outline_of(const mesh::MeshData& mesh, const mesh::Face& face) {
    Outline outline(face.corner_count);
    for (std::size_t i = 0; i < outline.size(); ++i) outline[i] = mesh.vertices[face.corners.at(i)];
    return outline;
}

Vec3 middle_of(std::span<const Vec3> points) {
    WideVec3 sum;
    for (const Vec3 point : points) sum = sum + widen(point);
    const std::int64_t count = std::max<std::int64_t>(std::ssize(points), 1);
    return narrow({sum.x / count, sum.y / count, sum.z / count});
}

Outline part_above(const Outline& outline, const Plane& plane) {
    Outline part;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec3 from = outline[i];
        const Vec3 to = outline[(i + 1) % outline.size()];
        const Fixed from_height = height_above(plane, from);
        const Fixed to_height = height_above(plane, to);
        if (from_height >= 0_fx) part.push_back(from);
        if ((from_height >= 0_fx) != (to_height >= 0_fx)) {
            part.push_back(lerp(from, to, from_height / (from_height - to_height)));
        }
    }
    return part;
}

// A fan of quads around the first corner, and a triangle if one corner is left over.
void add_outline(mesh::MeshData& mesh, const Outline& outline, mesh::Face look) {
    if (outline.size() < 3) return;
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), outline.begin(), outline.end());
    const auto end = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::uint32_t second = first + 1; second + 1 < end; second += 2) {
        const bool is_quad = second + 2 < end;
        look.corners = {first, second, second + 1, is_quad ? second + 2 : 0};
        look.corner_count = is_quad ? 4 : 3;
        mesh.faces.push_back(look);
    }
}

}  // namespace farplane::view
