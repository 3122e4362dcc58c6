#pragma once

#include <future>
#include <optional>
#include <vector>

#include "client/view/sky/billboard.hpp"
#include "client/view/sky/nebula.hpp"

namespace farplane {

// The side of the finest detail, such as a star: one pixel at the default size, and more in a larger frame.
[[nodiscard]] constexpr int grain_of(Size frame) { return std::max(1, (frame.height + 180) / 540); }

// Everything that is infinitely far away: nebula, stars, sun and planet.
class Backdrop {
public:
    explicit Backdrop(const Sky& sky);

    // Once a frame, before the others. The view is a perspective one.
    void aim(const Viewport& viewport);

    // Paints all of the canvas's clip. Several threads may call it at once.
    void paint(const Canvas& canvas) const;

    // Over a finished scene: the sun's reflections in the lens, as far as the sun is in view.
    void add_flare(const Canvas& canvas) const;

private:
    struct Star {
        Vec3 direction;
        PaletteIndex colour;
        Point pixel;  // of those in view
    };

    Backdrop(const Sky& sky, std::future<Billboard> planet);

    void paint_star(const Canvas& canvas, const Star& star) const;

    Nebula nebula_;
    std::vector<Star> stars_;
    Vec3 toward_sun_;
    Billboard sun_;
    std::optional<Billboard> planet_;

    std::optional<Viewport> viewport_;
    Wash wash_;
    std::vector<Star> stars_in_view_;
};

}  // namespace farplane
