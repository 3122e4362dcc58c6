#pragma once

#include <memory>
#include <vector>

#include "shared/mesh/mesh.hpp"

namespace farplane::render {

struct PackedMesh;

// A mesh laid out for drawing, with simpler ones for when it is small. Build it once; copies share their data.
class Model {
public:
    explicit Model(const mesh::Mesh& mesh);

    // Stands in where the bounding sphere's radius is under so many pixels. Add them from finer to coarser.
    void add_simpler(const mesh::Mesh& mesh, int below_radius);

    // Of the finest level of detail.
    [[nodiscard]] const Sphere& bounds() const { return bounds_; }
    [[nodiscard]] const PackedMesh& detail_for(int radius_in_pixels) const;

private:
    struct Level {
        std::shared_ptr<const PackedMesh> mesh;
        int below_radius;
    };

    std::vector<Level> levels_;
    Sphere bounds_;
};

}  // namespace farplane::render
