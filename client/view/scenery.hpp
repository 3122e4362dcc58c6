#pragma once

#include <vector>

#include "client/view/camera/orbit.hpp"
#include "client/view/stage.hpp"
#include "shared/sight/sight.hpp"

namespace farplane {

// A round's terrain, ready to draw.
class Scenery {
public:
    Scenery(const Stage& stage, const Rules& rules);

    // A capital ship is dark once its reactor has left the Sight.
    void show(Stage& stage, const Sight& sight) const;

private:
    std::vector<Object> rocks_;
};

// The tactical map's camera: a parallel view of the arena, which closes in on `focus` as it is zoomed.
[[nodiscard]] Camera map_camera(const Rules& rules, const Orbit& orbit, Vec3 focus, Fixed pixel_aspect);

// Rings and spokes in the arena's middle plane, to judge heights against.
void show_map_grid(Scene& scene, const Rules& rules);

}  // namespace farplane
