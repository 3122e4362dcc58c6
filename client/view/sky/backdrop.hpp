#pragma once

#include <future>
#include <optional>
#include <vector>

#include "client/view/sky/billboard.hpp"
#include "client/view/sky/nebula.hpp"

namespace farplane::view {

// Everything that is infinitely far away: nebula, stars, sun and planet.
class Backdrop {
public:
    explicit Backdrop(const sim::Sky& sky);

    // Call it once a frame, before painting. The viewport must have a perspective camera.
    void prepare(const render::Viewport& viewport);

    // Paints all of the canvas's clip. Several threads may call it at once.
    void paint(const render::Canvas& canvas) const;

    // Paints over a finished scene, if nothing in it hides the sun.
    void paint_lens_flare(const render::Canvas& canvas) const;

private:
    struct Star {
        Vec3 direction;
        render::PaletteIndex colour;
        render::Point pixel;  // set only in stars_in_view_
    };

    Backdrop(const sim::Sky& sky, std::future<Billboard> planet);

    void paint_star(const render::Canvas& canvas, const Star& star) const;

    Nebula nebula_;
    std::vector<Star> stars_;
    Vec3 toward_sun_;
    Billboard sun_;
    std::optional<Billboard> planet_;

    std::optional<render::Viewport> viewport_;
    render::DitheredGradient gradient_;  // the nebula, as this frame sees it
    std::vector<Star> stars_in_view_;
};

}  // namespace farplane::view
