#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "shared/mesh/mesh.hpp"

namespace farplane::bake::mesh_build {

struct SimplifiedMesh {
    mesh::MeshData mesh;
    std::vector<std::uint32_t> originals;  // For each face, the one of the original mesh whose colour it has.
};

// For a mesh that has more triangles than that. The result has no faces if nothing of the mesh is left.
[[nodiscard]] SimplifiedMesh simplify(const mesh::MeshData& mesh, std::size_t max_triangles);

}  // namespace farplane::bake::mesh_build
