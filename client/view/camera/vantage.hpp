#pragma once

#include "shared/math/quat.hpp"
#include "shared/sim/ids.hpp"

namespace farplane {

class Terrain;
struct Rules;

// Where a camera is this frame.
struct Vantage {
    Pose pose;
    Vec3 velocity;
    EntityId subject = EntityId::none;
    bool inside = false;  // the subject's cockpit
    Angle widening;       // of the field of view
};

// The place at `offset` from an anchor, brought in as far as it must be to stay inside the world and to keep the
// anchor in view.
[[nodiscard]] Vec3 clear_place(const Terrain& terrain, Vec3 anchor, Vec3 offset);

// Behind something of the given radius and a little to its side, looking past it along `heading`.
[[nodiscard]] Pose over_shoulder(const Terrain& terrain, const Sphere& subject, Quat heading);

// Across the whole arena, for when there is nothing to follow.
[[nodiscard]] Pose overview(const Rules& rules);

}  // namespace farplane
