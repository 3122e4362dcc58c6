#pragma once

#include <memory>

#include "client/render/renderer.hpp"
#include "client/view/arena_assets.hpp"
#include "client/view/hulls/large_hull.hpp"
#include "client/view/sky/backdrop.hpp"

namespace farplane::view {

// Makes the frames of one arena. For each: begin(), let the scenery and the effects add to scene(), then render().
class SceneBuilder {
public:
    SceneBuilder(std::shared_ptr<const sim::Content> content, ArenaId arena);

    [[nodiscard]] const ArenaAssets& assets() const { return assets_; }
    void set_colour_vision(ColourVision vision) { assets_.set_colour_vision(vision); }

    // The shape must be one of the content's.
    [[nodiscard]] const LargeHull& large_hull(const sim::Shape& shape) { return large_hulls_.of(shape); }

    // Empties the scene, and gives it the arena's sun and sky. A parallel camera gets no sky.
    render::Scene& begin(const render::Camera& camera, render::Size frame);
    [[nodiscard]] render::Scene& scene() { return scene_; }
    void render(const render::RenderOptions& options, render::Framebuffer& frame);

    // Of the scene that was begun.
    [[nodiscard]] const render::Viewport& viewport() const { return viewport_; }

    // The least radius, in pixels of this frame, at which a glow still shows.
    [[nodiscard]] Fixed min_glow_pixels() const { return min_glow_pixels_; }

private:
    void keep_nearest_lights();
    void add_fill_light();

    ArenaAssets assets_;
    LargeHulls large_hulls_;
    Backdrop backdrop_;
    render::Scene scene_;
    render::Viewport viewport_{{}, {1, 1}};
    Fixed min_glow_pixels_;
    render::Renderer renderer_;
};

}  // namespace farplane::view
