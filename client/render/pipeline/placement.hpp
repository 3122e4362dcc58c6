#pragma once

#include <array>
#include <optional>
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

// A value across a mesh: centre + (fraction + dot(position, gradient) * w at the centre / w) / 2^shift.
struct Interpolant {
    LaneVec3 gradient;
    std::int32_t fraction = 0;
    int shift = 0;
    std::int32_t centre = 0;
};

// How to project a mesh that needs no clipping and whose w varies by a quarter at most, all in 32-bit lanes.
struct CompactProjection {
    LaneVec3 w_change;  // Relative to w at the centre.
    Interpolant x;
    Interpolant y;
    Interpolant depth;
};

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

    // Nothing if the object is too near or too large.
    [[nodiscard]] std::optional<CompactProjection> compact_projection() const;

    [[nodiscard]] WideVec3 to_camera(Vec3 exact_offset) const {
        const WideVec3 v = widen(exact_offset);
        const WideVec3 turned = scaled(axes_[0], v.x, 0) + scaled(axes_[1], v.y, 0) + scaled(axes_[2], v.z, 0);
        return centre_ + shift_down(turned, axis_bits);
    }

    // Takes packed positions to 2.14 fractions of the placed radius.
    [[nodiscard]] LaneMatrix position_matrix() const;

    // The inverse transpose, to no particular scale.
    [[nodiscard]] LaneMatrix normal_matrix() const;

private:
    // Finer than a Fixed, so that the near end of a long hull holds still as the camera turns.
    static constexpr int axis_bits = 24;
    static constexpr int shape_bits = 20;

    const Placement& placement_;
    const ViewVolume& view_;
    WideVec3 centre_;
    std::array<WideVec3, 3> axes_;
    std::array<WideVec3, 3> scaled_axes_;  // The axes times the mesh's radius.
    int shape_shift_;                      // Brings the scaled axes down to shape_bits, for the next two.
    std::array<WideVec3, 3> cofactors_;    // Negated if mirrored.
    std::int64_t determinant_;
};

}  // namespace farplane::render
