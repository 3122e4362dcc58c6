#pragma once

#include "client/view/camera_controls.hpp"
#include "client/view/motion.hpp"
#include "shared/math/quat.hpp"

namespace farplane {

// How a camera that circles something has been turned and zoomed.
struct Orbit {
    Angle heading;
    Angle elevation;
    Fixed scale = 1_fx;  // from a quarter to eight

    void steer(const CameraControls& controls, std::chrono::nanoseconds elapsed) {
        const Fixed time = std::min(seconds(elapsed), 0.25_fx);
        heading += 100_deg * (controls.yaw * time);
        elevation = std::clamp(elevation + 80_deg * (controls.pitch * time), -85_deg, 85_deg);
        scale = std::clamp(scale * (1_fx - controls.move.z * time * 1.5_fx), 0.25_fx, 8_fx);
    }

    [[nodiscard]] Quat orientation() const { return Quat::from_angles({.pitch = elevation, .yaw = heading}); }
};

}  // namespace farplane
