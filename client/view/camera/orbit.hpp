#pragma once

#include "client/view/camera_controls.hpp"
#include "client/view/style.hpp"
#include "shared/math/quat.hpp"

namespace farplane::view {

// A camera that is steered by hand counts no frame as longer than this, so that a stall does not throw it.
inline constexpr Fixed longest_steering_step = 0.25_fx;

// The rates are for each second of full input.
inline constexpr struct OrbitStyle {
    Angle heading_rate = 100_deg;
    Angle elevation_rate = 80_deg;
    Angle steepest = 85_deg;
    Fixed zoom_rate = 1.5_fx;
    Interval scale{0.25_fx, 8_fx};
} orbit_style;

// How a camera that circles something has been turned and zoomed.
struct Orbit {
    Angle heading;
    Angle elevation;
    Fixed scale = 1_fx;  // of its usual distance

    void steer(const CameraControls& controls, std::chrono::nanoseconds elapsed) {
        const OrbitStyle& style = orbit_style;
        const Fixed time = std::min(seconds(elapsed), longest_steering_step);
        heading += style.heading_rate * (controls.yaw * time);
        elevation += style.elevation_rate * (controls.pitch * time);
        elevation = std::clamp(elevation, -style.steepest, style.steepest);
        scale = style.scale.clamp(scale * (1_fx - controls.move.z * time * style.zoom_rate));
    }

    [[nodiscard]] Quat orientation() const { return Quat::from_angles({.pitch = elevation, .yaw = heading}); }
};

}  // namespace farplane::view
