#pragma once

#include <memory>

#include "client/render/renderer.hpp"
#include "client/view/arena_assets.hpp"
#include "client/view/sky/backdrop.hpp"

namespace farplane {

// Makes the frames of one arena. For each: begin(), let the scenery and the effects add to scene(), then render().
class SceneBuilder {
public:
    SceneBuilder(std::shared_ptr<const Content> content, ArenaId arena);

    [[nodiscard]] const ArenaAssets& assets() const { return assets_; }

    // Empties the scene, and gives it the arena's sun and sky. A parallel camera gets no sky.
    Scene& begin(const Camera& camera, Size frame);
    [[nodiscard]] Scene& scene() { return scene_; }
    void render(const RenderOptions& options, Framebuffer& frame);

    // The least radius, in pixels of this frame, at which a glow still shows.
    [[nodiscard]] Fixed min_glow_pixels() const { return min_glow_pixels_; }

private:
    void keep_nearest_lights();
    void add_fill_light();

    ArenaAssets assets_;
    Backdrop backdrop_;
    Scene scene_;
    Fixed min_glow_pixels_;
    Renderer renderer_;
};

}  // namespace farplane
