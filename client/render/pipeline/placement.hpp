#pragma once

#include <array>
#include <vector>

#include "client/render/pipeline/packed_mesh.hpp"
#include "client/render/pipeline/view_volume.hpp"
#include "client/render/scene.hpp"

namespace farplane::render {

// An object in view. Lengths are in camera space, with 16 fractional bits.
struct Placement {
    const Object* object = nullptr;
    const PackedMesh* mesh = nullptr;
    WideVec3 centre;
    std::int64_t radius = 0;
    bool is_uniform = true;  // Its transform only turns, mirrors and scales evenly.
    Fixed opacity;
};

// Culls an object by its bounding sphere, and picks its level of detail. It adds two placements during a dissolve.
void place(const Object& object, const ViewVolume& view, std::vector<Placement>& placements);

// The eye in the space of a mesh's packed positions: `point` over `weight`, which is 0 for an eye at infinity.
struct LocalEye {
    LaneVec3 point;
    std::int32_t weight = 0;
};

using LaneMatrix = std::array<LaneVec3, 3>;

// From an object's local space to camera space, in the form that each stage wants.
class ObjectSpace {
public:
    ObjectSpace(const Placement& placement, const ViewVolume& view);

    [[nodiscard]] bool mirrored() const { return determinant_ < 0; }
    [[nodiscard]] LocalEye eye() const;

    [[nodiscard]] WideVec3 centre() const { return placement_.centre; }
    [[nodiscard]] std::int64_t radius() const { return placement_.radius; }

    // The mesh's axes, each times its radius.
    [[nodiscard]] const std::array<WideVec3, 3>& scaled_axes() const { return scaled_axes_; }

    // A vertex of the mesh's strip.
    [[nodiscard]] WideVec3 to_camera(std::size_t vertex) const {
        const auto& [x, y, z] = placement_.mesh->fine_positions;
        const WideVec3 turned = scaled(scaled_axes_[0], x[vertex], 0) + scaled(scaled_axes_[1], y[vertex], 0) +
                                scaled(scaled_axes_[2], z[vertex], 0);
        return centre() + shift_down(turned, fine_bits);
    }

    // Takes packed positions to 1.15 fractions of the placed radius.
    [[nodiscard]] LaneMatrix position_matrix() const;

    // The inverse transpose, to no particular scale.
    [[nodiscard]] LaneMatrix normal_matrix() const;

private:
    // Finer than a Fixed, so that the near end of a long hull holds still as the camera turns.
    static constexpr int axis_bits = 24;
    static constexpr int shape_bits = 20;

    const Placement& placement_;
    const ViewVolume& view_;
    std::array<WideVec3, 3> scaled_axes_;
    int shape_shift_;                    // Brings the scaled axes down to shape_bits, for the next two.
    std::array<WideVec3, 3> cofactors_;  // Negated if mirrored.
    std::int64_t determinant_;
};

}  // namespace farplane::render
