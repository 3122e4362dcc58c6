#pragma once

#include <vector>

#include "shared/math/plane.hpp"
#include "shared/mesh/mesh.hpp"

namespace farplane::view {

// A place where a hull is open, and burns.
struct Breach {
    Vec3 position;
    Vec3 outward;  // a unit vector
    Fixed radius;
};

// One piece of a broken hull, where it was in the whole.
struct Fragment {
    mesh::MeshData mesh;
    std::vector<Plane> cuts;       // it is what lay above all of these
    std::vector<Breach> breaches;  // the widest first

    [[nodiscard]] bool holds(Vec3 point) const;
};

// Breaks a hull into at most so many pieces, by cutting the longest piece across again and again. The edges are ragged,
// and each opening is closed by a dark hollow with a glowing rim, so the pieces of a closed hull are closed too.
[[nodiscard]] std::vector<Fragment> fracture(const mesh::MeshData& hull, std::size_t pieces);

}  // namespace farplane::view
