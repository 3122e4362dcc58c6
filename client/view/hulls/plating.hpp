#pragma once

#include "shared/mesh/mesh.hpp"

namespace farplane::view {

// The most cells that a hull is divided into. A hull with room for more gets larger ones.
inline constexpr int max_plating_cells = 9000;

// The small things that give a large hull its scale: plates, windows, conduits and boxes. They lie just above the
// hull's own faces, in its space, and are the same for the same hull. Glowing faces are left bare.
[[nodiscard]] mesh::MeshData make_plating(const mesh::Mesh& hull);

}  // namespace farplane::view
