#pragma once

#include <future>
#include <optional>
#include <vector>

#include "client/view/sky/billboard.hpp"
#include "client/view/sky/nebula.hpp"

namespace farplane {

// Everything that is infinitely far away: nebula, stars, sun and planet.
class Backdrop {
public:
    explicit Backdrop(const Sky& sky);

    // Call it once a frame, before painting. The viewport must have a perspective camera.
    void prepare(const Viewport& viewport);

    // Paints all of the canvas's clip. Several threads may call it at once.
    void paint(const Canvas& canvas) const;

    // Paints over a finished scene, if nothing in it hides the sun.
    void paint_lens_flare(const Canvas& canvas) const;

private:
    struct Star {
        Vec3 direction;
        PaletteIndex colour;
        Point pixel;  // set only in stars_in_view_
    };

    Backdrop(const Sky& sky, std::future<Billboard> planet);

    void paint_star(const Canvas& canvas, const Star& star) const;

    Nebula nebula_;
    std::vector<Star> stars_;
    Vec3 toward_sun_;
    Billboard sun_;
    std::optional<Billboard> planet_;

    std::optional<Viewport> viewport_;
    DitheredGradient gradient_;  // the nebula, as this frame sees it
    std::vector<Star> stars_in_view_;
};

}  // namespace farplane
