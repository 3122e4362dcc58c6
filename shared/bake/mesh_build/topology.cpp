#include "shared/bake/mesh_build/topology.hpp"

#include <algorithm>
#include <numeric>

#include "shared/math/box.hpp"

namespace farplane::bake::mesh_build {

mesh::Face reversed(mesh::Face face) {
    std::swap(face.corners[1], face.corners[face.corner_count == 4 ? 3 : 2]);
    return face;
}

std::size_t count_triangles(std::span<const mesh::Face> faces) {
    std::size_t count = 0;
    for (const mesh::Face& face : faces) count += face.corner_count - 2U;
    return count;
}

DoubleVec3 area_vector(const mesh::MeshData& mesh, const mesh::Face& face) {
    const auto corner = [&](std::size_t i) { return DoubleVec3::from(mesh.vertices[face.corners[i]]); };
    // The diagonals of a quad; for a triangle, two of its sides.
    return cross(corner(2) - corner(0), corner(face.corner_count - 1U) - corner(1)) * 0.5;
}

std::vector<DoubleVec3> points_across(const mesh::MeshData& mesh, const mesh::Face& face) {
    constexpr double toward_corner = 0.6;
    DoubleVec3 sum;
    for (const std::uint32_t corner : corners_of(face)) sum = sum + DoubleVec3::from(mesh.vertices[corner]);
    const DoubleVec3 centre = sum * (1.0 / face.corner_count);
    std::vector<DoubleVec3> points{centre};
    for (const std::uint32_t corner : corners_of(face)) {
        points.push_back(centre + (DoubleVec3::from(mesh.vertices[corner]) - centre) * toward_corner);
    }
    return points;
}

mesh::MeshData at_standard_size(mesh::MeshData mesh) {
    Box box = Box::at(mesh.vertices.front());
    for (const Vec3 vertex : mesh.vertices) box = merged(box, Box::at(vertex));
    const DoubleVec3 sides = DoubleVec3::from(box.high - box.low);
    const DoubleVec3 centre = DoubleVec3::from(box.low) + sides * 0.5;
    const double scale = standard_side / std::max({sides.x, sides.y, sides.z});
    for (Vec3& vertex : mesh.vertices) vertex = ((DoubleVec3::from(vertex) - centre) * scale).to_fixed();
    return mesh;
}

Edges::Edges(const mesh::MeshData& mesh) {
    for (std::uint32_t face = 0; face < mesh.faces.size(); ++face) {
        const std::span corners = corners_of(mesh.faces[face]);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            half_edges_.push_back({corners[i], corners[(i + 1) % corners.size()], face});
        }
    }
    const auto ends_of = [](const HalfEdge& half) {
        return std::uint64_t{std::min(half.from, half.to)} << 32 | std::max(half.from, half.to);
    };
    std::ranges::stable_sort(half_edges_, {}, ends_of);
    for (std::uint32_t i = 0; i < half_edges_.size(); ++i) {
        if (i == 0 || ends_of(half_edges_[i]) != ends_of(half_edges_[i - 1])) starts_.push_back(i);
    }
    starts_.push_back(static_cast<std::uint32_t>(half_edges_.size()));
}

DisjointSets::DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0U); }

std::uint32_t DisjointSets::set_of(std::uint32_t item) {
    while (parents_[item] != item) {
        parents_[item] = parents_[parents_[item]];
        item = parents_[item];
    }
    return item;
}

void DisjointSets::join(std::uint32_t kept, std::uint32_t other) {
    const std::uint32_t set = set_of(kept);
    parents_[set_of(other)] = set;
}

}  // namespace farplane::bake::mesh_build
