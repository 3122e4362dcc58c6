#pragma once

#include "client/render/classic_mode.hpp"
#include "client/render/present.hpp"
#include "client/ui/settings.hpp"

namespace farplane {

// How the picture fits a window.
struct FrameLayout {
    Size picture;     // as presented
    Size shown;       // in the window, centred; it may overhang by less than one of the picture's pixels
    int samples = 1;  // the framebuffer has this many for each of the picture's pixels, each way

    [[nodiscard]] Size framebuffer() const { return {picture.width * samples, picture.height * samples}; }
};

[[nodiscard]] FrameLayout frame_layout(Size window, const Settings& settings);

// The classic look is flat-shaded and sorted, whatever else is set.
[[nodiscard]] ViewSettings view_settings(const Settings& settings);

// What a window shows, for a screenshot or a video.
[[nodiscard]] RgbaImage as_shown(const RgbaImage& picture, Size shown, Size window);

}  // namespace farplane
