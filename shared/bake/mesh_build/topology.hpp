#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "shared/bake/mesh_import/double_vec3.hpp"
#include "shared/mesh/mesh.hpp"

namespace farplane::bake::mesh_build {

[[nodiscard]] inline std::span<const std::uint32_t> corners_of(const mesh::Face& face) {
    return std::span(face.corners).first(face.corner_count);
}

[[nodiscard]] mesh::Face reversed(mesh::Face face);

// A quad counts as two.
[[nodiscard]] std::size_t count_triangles(std::span<const mesh::Face> faces);

// Along the face's normal, and as long as its area.
[[nodiscard]] DoubleVec3 area_vector(const mesh::MeshData& mesh, const mesh::Face& face);

// A face's centre, and a point near each of its corners.
[[nodiscard]] std::vector<DoubleVec3> points_across(const mesh::MeshData& mesh, const mesh::Face& face);

// A copy that is centred on the origin, with its longest side this long: a size that suits a TriangleBvh.
inline constexpr double standard_side = 2000;
[[nodiscard]] mesh::MeshData at_standard_size(mesh::MeshData mesh);

// One side of one face, in the face's own direction.
struct HalfEdge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t face = 0;
};

// A mesh's edges, each as the half-edges that lie along it: two that run opposite ways, where a solid is well made.
class Edges {
public:
    explicit Edges(const mesh::MeshData& mesh);

    [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
    [[nodiscard]] std::span<const HalfEdge> operator[](std::size_t edge) const {
        return std::span(half_edges_).subspan(starts_[edge], starts_[edge + 1] - starts_[edge]);
    }

private:
    std::vector<HalfEdge> half_edges_;
    std::vector<std::uint32_t> starts_;
};

// Union-find: items start alone, and each set is known by one of its items.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count);

    [[nodiscard]] std::uint32_t set_of(std::uint32_t item);

    // The joined set is known as that of `kept` was.
    void join(std::uint32_t kept, std::uint32_t other);

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace farplane::bake::mesh_build
