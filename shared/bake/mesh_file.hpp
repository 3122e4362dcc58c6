#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "shared/bake/face_choice.hpp"
#include "shared/mesh/mesh.hpp"

namespace farplane::bake {

// How a file's mesh is fitted to its use in the game.
struct MeshFit {
    // The file's own axes, as its modeller shows them, that become forward and up: unit vectors at right angles.
    // The defaults only mirror z.
    Vec3 forward = -z_axis;
    Vec3 up = y_axis;

    // Either one centres the mesh's box on the origin and scales it. With neither, the file's units and origin stay.
    std::optional<Fixed> length;        // Along `forward`.
    std::optional<Fixed> longest_side;  // Along whichever axis is longest.

    // A mesh with more is simplified, and one that has a large share of this gets a distant version. A quad is two.
    std::optional<std::size_t> max_triangles;

    ChosenFinishes chosen;

    friend bool operator==(const MeshFit&, const MeshFit&) = default;
};

struct LoadedMesh {
    mesh::MeshData mesh;
    std::optional<mesh::MeshData> distant;
    FaceChoices choices;
    std::vector<std::string> warnings;  // Each is a line that names the file, such as for a missing texture.
    std::vector<std::filesystem::path> side_files;  // Those that the file names, found or not.
};

// Reads OBJ, glTF, GLB, STL, PLY, OFF or .tri, as docs/models.md describes. Throws BadInput, which names the file and
// the cause.
[[nodiscard]] LoadedMesh load_mesh_file(const std::filesystem::path& path, const MeshFit& fit = {});

}  // namespace farplane::bake
