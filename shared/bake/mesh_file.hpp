#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

#include "shared/mesh/mesh.hpp"

namespace farplane::bake {

inline constexpr std::size_t max_mesh_file_triangles = 2'000'000;

// How a file's mesh is placed in engine space.
struct MeshFit {
    // The file's own axes, as its modeller shows them, that become forward and up: unit vectors at right angles.
    // The defaults only mirror z.
    Vec3 forward = -z_axis;
    Vec3 up = y_axis;

    // Either one centres the mesh's box on the origin and scales it. With neither, the file's units and origin stay.
    std::optional<Fixed> length;        // Along `forward`.
    std::optional<Fixed> longest_side;  // Along whichever axis is longest.

    std::size_t max_triangles = max_mesh_file_triangles;  // A quad counts as two.

    friend bool operator==(const MeshFit&, const MeshFit&) = default;
};

// Reads OBJ, glTF, GLB, STL, PLY, OFF or .tri. Vertices that coincide are joined, and a closed mesh is turned right
// side out. A material's colour gives the nearest ramp; one named team* gives Finish::team, and one named glow*, or an
// emissive one, gives Finish::glow. Throws BadInput, which names the file and the cause.
[[nodiscard]] mesh::MeshData load_mesh_file(const std::filesystem::path& path, const MeshFit& fit = {});

}  // namespace farplane::bake
