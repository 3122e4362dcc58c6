#pragma once

#include "client/render/classic_mode.hpp"
#include "client/render/present.hpp"
#include "client/ui/settings.hpp"

namespace farplane::ui {

// How the picture fits a window.
struct FrameLayout {
    render::Size picture;  // as presented
    render::Size shown;    // in the window, centred; it may overhang by less than one of the picture's pixels
    int samples = 1;       // the framebuffer has this many for each of the picture's pixels, each way

    [[nodiscard]] render::Size framebuffer() const { return {picture.width * samples, picture.height * samples}; }
};

[[nodiscard]] FrameLayout frame_layout(render::Size window, const Settings& settings);

// The classic look is flat-shaded and sorted, whatever else is set.
[[nodiscard]] view::ViewSettings view_settings(const Settings& settings);

// What a window shows, for a screenshot or a video.
[[nodiscard]] render::RgbaImage as_shown(const render::RgbaImage& picture, render::Size shown, render::Size window);

}  // namespace farplane::ui
