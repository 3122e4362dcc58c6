#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "client/render/render_options.hpp"
#include "client/view/colour_vision.hpp"
#include "shared/math/angle.hpp"

namespace farplane::view {

enum class PilotCamera : std::uint8_t { cockpit, chase };

// In the order of the values.
inline constexpr std::array<std::string_view, 2> pilot_camera_names{"cockpit", "chase"};

// What a player chooses once and keeps.
struct ViewSettings {
    PilotCamera camera = PilotCamera::chase;
    Angle field_of_view = 60_deg;  // top to bottom
    Fixed pixel_aspect = 1_fx;     // a pixel's height over its width
    bool supersampled = false;     // the frame has twice the rows and columns that will be shown
    bool flashes = true;
    bool shake = true;
    bool kill_cam = true;
    bool hud = true;        // off, it still shows while the player types or holds the scoreboard open
    int hud_percent = 100;  // of its usual size
    ColourVision colours = ColourVision::standard;
    bool captions = false;
    render::RenderOptions render;
};

}  // namespace farplane::view
