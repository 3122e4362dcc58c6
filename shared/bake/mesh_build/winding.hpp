#pragma once

#include <vector>

#include "shared/mesh/mesh.hpp"

namespace farplane::bake::mesh_build {

// Turns a mesh whose solids all face inward. Only a solid can show that: a sheet, a dish or a tunnel may face either
// way, and is turned only along with solids that outweigh it.
void turn_right_side_out(mesh::MeshData& mesh);

// Gives a back to each two-sided face whose back can be seen. Modellers mark whole models as two-sided by default, and
// most of those backs are inside the hull. `two_sided` has an entry for each face.
[[nodiscard]] mesh::MeshData with_visible_backs(mesh::MeshData mesh, const std::vector<bool>& two_sided);

}  // namespace farplane::bake::mesh_build
