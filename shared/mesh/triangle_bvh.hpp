#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "shared/math/box.hpp"
#include "shared/mesh/mesh.hpp"
#include "shared/mesh/sweep.hpp"

namespace farplane::mesh {

// A mesh's triangles in a tree of boxes, to collide with its real shape. Everything is in the mesh's own space, where
// no coordinate of the mesh is past +-3,000 and none of a query past +-16,000.
class TriangleBvh {
public:
    struct Triangle {
        std::array<Vec3, 3> corners;
        Vec3 normal;
        std::uint32_t face = 0;  // its place among the mesh's faces
    };

    TriangleBvh() = default;
    explicit TriangleBvh(const MeshData& mesh);

    // The first face that the segment enters from the front. Exact: nothing slips between faces that share an edge.
    [[nodiscard]] std::optional<Hit> trace(Vec3 from, Vec3 to) const;

    // The nearest face, from either side, if one is nearer than `range`.
    [[nodiscard]] std::optional<Proximity> nearest(Vec3 point, Fixed range) const;
    [[nodiscard]] std::optional<std::uint32_t> nearest_face(Vec3 point, Fixed range) const;

private:
    struct Nearest {
        const Triangle* triangle = nullptr;
        Vec3 offset;  // from the triangle to the point
    };

    // Nodes are in depth-first order, so a walk needs no stack: it goes on to the next, or jumps to `after`.
    struct Node {
        Box box;
        std::uint32_t after = 0;
        std::uint32_t first = 0;
        std::uint32_t count = 0;  // of triangles; 0 in a branch
    };

    void build(std::uint32_t first, std::uint32_t count);
    void walk(const auto& enters, const auto& visit) const;
    [[nodiscard]] Nearest find_nearest(Vec3 point, Fixed range) const;

    std::vector<Triangle> triangles_;
    std::vector<Node> nodes_;
};

}  // namespace farplane::mesh
