#pragma once

#include <memory>
#include <vector>

#include "shared/mesh/mesh.hpp"

namespace farplane::render {

struct PackedMesh;

// How one level of detail gives way to the next: at once, or by a dissolve while the radius grows by a quarter.
enum class Transition : std::uint8_t { cut, dissolve };

// A mesh laid out for drawing, with simpler ones for when it is small. Build it once; copies share their data.
class Model {
public:
    explicit Model(const mesh::Mesh& mesh);

    // Stands in where the bounding sphere's radius is under so many pixels. Add them from finer to coarser.
    void add_simpler(const mesh::Mesh& mesh, int below_radius, Transition transition = Transition::cut);

    // Of the finest level of detail.
    [[nodiscard]] const Sphere& bounds() const { return bounds_; }

    // What to draw at one size. In a dissolve the simpler mesh stays solid while the finer fades in, and then fades out
    // itself, so that the object is never seen through.
    struct Meshes {
        const PackedMesh* solid = nullptr;
        const PackedMesh* fading = nullptr;  // null outside a dissolve
        Fixed opacity;                       // of the fading one
    };
    [[nodiscard]] Meshes meshes_for(Fixed radius_in_pixels) const;

private:
    struct Level {
        std::shared_ptr<const PackedMesh> mesh;
        int below_radius;
        Transition transition;
    };

    std::vector<Level> levels_;
    Sphere bounds_;
};

}  // namespace farplane::render
