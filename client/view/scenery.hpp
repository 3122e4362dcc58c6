#pragma once

#include <vector>

#include "client/view/camera/orbit.hpp"
#include "client/view/stage.hpp"
#include "shared/sight/sight.hpp"

namespace farplane {

// Whether a team had a capital ship, and its core is gone.
[[nodiscard]] bool is_wrecked(const Sight& sight, Team team);

// A round's terrain, ready to draw.
class Scenery {
public:
    Scenery(const ViewStage& stage, const Rules& rules);

    void show(ViewStage& stage, const Sight& sight) const;

private:
    std::vector<Object> rocks_;
};

// The tactical map's camera: a parallel view of the arena, which closes in on `focus` as it is zoomed.
[[nodiscard]] Camera map_camera(const Rules& rules, const Orbit& orbit, Vec3 focus, Fixed pixel_aspect);

// Dims the light, for symbols to show against, and adds rings and spokes in the arena's middle plane.
void dress_as_map(Scene& scene, const Rules& rules);

}  // namespace farplane
